using UnityEngine;
using UnityEngine.EventSystems;
#if TRADEPOST_INPUT_SYSTEM && ENABLE_INPUT_SYSTEM
using UnityEngine.InputSystem;
using UnityEngine.InputSystem.Controls;
using UnityEngine.InputSystem.UI;
#endif

namespace Tradepost.Unity
{
    public sealed partial class ShopView : IPointerDownHandler, IPointerUpHandler, IPointerMoveHandler, IPointerExitHandler, IDragHandler,
        IScrollHandler, IMoveHandler, ISubmitHandler, ICancelHandler, IUpdateSelectedHandler, ISelectHandler, IDeselectHandler
    {
        // In the order of MoveDirection.
        private static readonly Intent[] Moves = { Intent.Left, Intent.Up, Intent.Right, Intent.Down };
        private readonly Event key = new Event();
        private bool isImeOn;

        // Unity's InputField reaches the IME this way, with either input module.
        private static BaseInput Ime => EventSystem.current && EventSystem.current.currentInputModule ? EventSystem.current.currentInputModule.input : null;

        void IPointerDownHandler.OnPointerDown(PointerEventData data)
        {
            EventSystem.current.SetSelectedGameObject(gameObject);
            if (data.button == PointerEventData.InputButton.Left) host?.Press(Place(data), IsTouch(data), Now, data.pointerId);
            if (data.button == PointerEventData.InputButton.Right) host?.RightClick(Place(data), Now);
        }

        void IPointerUpHandler.OnPointerUp(PointerEventData data)
        {
            if (data.button == PointerEventData.InputButton.Left) host?.Release(Place(data), Now, data.pointerId);
        }

        void IPointerMoveHandler.OnPointerMove(PointerEventData data)
        {
            if (!IsTouch(data)) host?.Point(Place(data), Now, data.pointerId);
        }

        void IDragHandler.OnDrag(PointerEventData data) => host?.Point(Place(data), Now, data.pointerId);

        void IPointerExitHandler.OnPointerExit(PointerEventData data) => host?.Point(null, Now, data.pointerId);

        // The two input modules scale a wheel notch differently, so clamp it.
        void IScrollHandler.OnScroll(PointerEventData data) => host?.Scroll(-Mathf.Clamp(data.scrollDelta.y, -1, 1), Now);

        void IMoveHandler.OnMove(AxisEventData data)
        {
            if (data.moveDir != MoveDirection.None) host?.Navigate(Moves[(int)data.moveDir], Now);
        }

        void ISubmitHandler.OnSubmit(BaseEventData data) => host?.Navigate(Intent.Confirm, Now);

        void ICancelHandler.OnCancel(BaseEventData data) => host?.Navigate(Intent.Cancel, Now);

        // Without this handler, each press deselects the view first. A second finger would then cancel the first one.
        void ISelectHandler.OnSelect(BaseEventData data) { }

        void IDeselectHandler.OnDeselect(BaseEventData data) => LetGo();

        // Unity calls this before the frame's navigation events.
        void IUpdateSelectedHandler.OnUpdateSelected(BaseEventData data)
        {
            if (host == null) return;
            ReadPad();
            SetIme(host.TextPlace);
            host.Compose(isImeOn && Ime.compositionString.Length > 0);
            while (Event.PopEvent(key))
            {
                if (key.isKey && key.keyCode != KeyCode.None) host.Hold((int)key.keyCode, key.rawType == EventType.KeyDown);
                if (key.rawType != EventType.KeyDown) continue;
                if (key.keyCode == KeyCode.Tab) host.Key(key.shift ? Intent.Previous : Intent.Next, Now);
                else if (key.keyCode == KeyCode.Home || key.keyCode == KeyCode.End) host.Key(key.keyCode == KeyCode.End ? Intent.End : Intent.Home, Now);
                else if (key.keyCode == KeyCode.PageUp || key.keyCode == KeyCode.PageDown) host.ScrollPages(key.keyCode == KeyCode.PageUp ? -1 : 1, Now);
                else if (key.keyCode == KeyCode.Backspace) host.Type('\b', Now);
                else if (key.character != '\b') host.Type(key.character, Now);
            }
        }

        private void LetGo()
        {
            host?.LetGo(Now);
            SetIme(null);
        }

        // Unity leaves the IME off unless a text field turns it on.
        private void SetIme(System.Numerics.Vector2? at)
        {
            var wasOn = isImeOn;
            isImeOn = at != null && Ime;
            if (isImeOn != wasOn && Ime) Ime.imeCompositionMode = isImeOn ? IMECompositionMode.On : IMECompositionMode.Auto;
            if (isImeOn) Ime.compositionCursorPos = new Vector2(topLeft.x + at.Value.X, topLeft.y + at.Value.Y);
        }

        // Use the canvas's camera, since the move that leaves the view comes with another camera or none.
        private System.Numerics.Vector2 Place(PointerEventData data)
        {
            RectTransformUtility.ScreenPointToLocalPointInRectangle(rectTransform, data.position, eye, out var at);
            var box = rectTransform.rect;
            return new System.Numerics.Vector2((at.x - box.xMin) / box.width * pixels.x, (box.yMax - at.y) / box.height * pixels.y);
        }

#if TRADEPOST_INPUT_SYSTEM && ENABLE_INPUT_SYSTEM
        private static bool IsTouch(PointerEventData data) =>
            data is ExtendedPointerEventData more ? more.pointerType == UIPointerType.Touch : data.pointerId >= 0;

        private void ReadPad()
        {
            var pad = Gamepad.current;
            host.Pad(pad == null ? new bool[12] : new[]
            {
                pad.dpad.up.isPressed || pad.leftStick.up.isPressed, pad.dpad.down.isPressed || pad.leftStick.down.isPressed,
                pad.dpad.left.isPressed || pad.leftStick.left.isPressed, pad.dpad.right.isPressed || pad.leftStick.right.isPressed,
                IsPressed(pad, "{Submit}", "{PrimaryAction}"), IsPressed(pad, "{Cancel}", "{Back}"), pad.buttonWest.isPressed, pad.buttonNorth.isPressed,
                pad.leftShoulder.isPressed, pad.rightShoulder.isPressed, pad.leftTrigger.isPressed, pad.rightTrigger.isPressed,
            }, Now);
        }

        // A Switch pad confirms with its east button, so find buttons by usage. Older Input Systems give that
        // pad only the second usage.
        private static bool IsPressed(Gamepad pad, string usage, string otherwise) =>
            (pad.TryGetChildControl<ButtonControl>(usage) ?? pad.TryGetChildControl<ButtonControl>(otherwise))?.isPressed == true;
#else
        private static bool IsTouch(PointerEventData data) => data.pointerId >= 0;

        // The old input manager's buttons differ from pad to pad, so a pad only navigates.
        private void ReadPad() { }
#endif
    }
}
