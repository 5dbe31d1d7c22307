using System;
using System.Collections.Generic;
using Tradepost.Hosting;
using UnityEngine;
using UnityEngine.EventSystems;
using UnityEngine.UI;
using Numerics = System.Numerics;

namespace Tradepost.Unity
{
    /// <summary>The ready-made screen in a canvas. It shows while the player is at a counter, and lets clicks through otherwise.</summary>
    [AddComponentMenu("UI/Tradepost Shop View"), RequireComponent(typeof(CanvasRenderer), typeof(AudioSource))]
    public sealed partial class ShopView : Graphic
    {
        private readonly LayerRenderer layers = new LayerRenderer();
        private readonly Queue<AudioClip> clips = new Queue<AudioClip>();
        private ScreenHost host;
        private Rect drawn;
        private Camera eye;
        // The view's size, and its place from the window's top left.
        private Vector2 pixels, topLeft;
        private GameObject selectedBefore;

        /// <summary>Raised with true when the screen begins to show, and with false when it has faded or the view is disabled.</summary>
        public event Action<bool> ShowingChanged;

        /// <summary>Whether anything is drawn.</summary>
        public bool IsShowing { get; private set; }

        /// <summary>The player's preferences, to store and to pass to <see cref="Show"/>.</summary>
        public string Settings => host?.Frame?.Settings;

        /// <summary>The underlying screen, for calls such as <see cref="ShopScreen.Equip"/>.</summary>
        public ShopScreen ShopScreen => host?.Screen;

        private static double Now => Time.unscaledTimeAsDouble * 1000;

        /// <summary>Sets the shop to show, or none with null. Call it before the first visit.</summary>
        public void Show(ShopSource shop, string settings = null)
        {
            host?.Dispose();
            host = null;
            if (shop != null) host = new ScreenHost(shop, settings);
        }

        /// <inheritdoc/>
        public override bool Raycast(Vector2 point, Camera eventCamera) => IsShowing && base.Raycast(point, eventCamera);

        /// <inheritdoc/>
        protected override void OnPopulateMesh(VertexHelper vertices) => vertices.Clear();

        /// <inheritdoc/>
        protected override void OnDisable()
        {
            SetShowing(false);
            base.OnDisable();
        }

        /// <inheritdoc/>
        protected override void OnDestroy()
        {
            host?.Dispose();
            while (clips.Count > 0) Destroy(clips.Dequeue());
            base.OnDestroy();
        }

        private void LateUpdate()
        {
            if (host != null && canvas) Advance(host, canvas.rootCanvas);
            SetShowing(host?.IsShowing == true);
        }

        private void Advance(ScreenHost own, Canvas root)
        {
            eye = root.renderMode == RenderMode.ScreenSpaceOverlay ? null : root.worldCamera;
            if (!eye && root.renderMode == RenderMode.WorldSpace) eye = Camera.main;
            var low = RectTransformUtility.WorldToScreenPoint(eye, rectTransform.TransformPoint(rectTransform.rect.min));
            var high = RectTransformUtility.WorldToScreenPoint(eye, rectTransform.TransformPoint(rectTransform.rect.max));
            pixels = new Vector2(Mathf.Clamp(Mathf.Round(high.x - low.x), 0, 8192), Mathf.Clamp(Mathf.Round(high.y - low.y), 0, 8192));
            topLeft = new Vector2(low.x, Screen.height - high.y);
            var safe = Screen.safeArea;
            var margins = Numerics.Vector4.Max(default, new Numerics.Vector4(safe.xMin - low.x, high.y - safe.yMax, high.x - safe.xMax, safe.yMin - low.y));
            var density = Application.isMobilePlatform ? Mathf.Max(1, Screen.dpi / 160) : 1;
            // A canvas scaler can change the rect without changing its size in pixels.
            var isNew = own.Tick(new Numerics.Vector2(pixels.x, pixels.y), density, margins, Now) || drawn != rectTransform.rect;
            if (isNew && own.IsShowing && pixels.x * pixels.y > 0)
            {
                drawn = rectTransform.rect;
                layers.Show(own.Layers, rectTransform, pixels, materialForRendering);
            }
            for (Sound sound; (sound = own.NextSound(Now)) != null;) Play(sound);
        }

        private void SetShowing(bool isShowing)
        {
            if (IsShowing == isShowing) return;
            IsShowing = isShowing;
            drawn = default;
#if UNITY_2022_3_OR_NEWER
            // A Linear project would otherwise round dark colours to 8 linear bits, which shows as bands.
            if (isShowing && canvas) canvas.vertexColorAlwaysGammaSpace = canvas.rootCanvas.vertexColorAlwaysGammaSpace = true;
#endif
            if (!isShowing)
            {
                layers.Clear();
                LetGo();
            }
            MoveSelection();
            ShowingChanged?.Invoke(isShowing);
        }

        private void MoveSelection()
        {
            var system = EventSystem.current;
            if (!system) return;
            if (IsShowing) selectedBefore = system.currentSelectedGameObject;
            if (IsShowing || system.currentSelectedGameObject == gameObject) system.SetSelectedGameObject(IsShowing ? gameObject : selectedBefore);
        }

        private void Play(Sound sound)
        {
            if (sound.Samples.Length == 0) return;
            var clip = AudioClip.Create(sound.Name, sound.Samples.Length, 1, ScreenHost.SampleRate, false);
            clip.SetData(sound.Samples, 0);
            GetComponent<AudioSource>().PlayOneShot(clip);
            clips.Enqueue(clip);
            if (clips.Count > 32) Destroy(clips.Dequeue());
        }
    }
}
