// The signatures of Unity's that the package uses, from its documentation. They let the compiler
// check that part; nothing here runs.

#pragma warning disable 67, 649, 660, 661
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public class Object { public string name; public HideFlags hideFlags; public static void Destroy(Object it) { } public static implicit operator bool(Object it) => true; }
    public class ScriptableObject : Object { public static T CreateInstance<T>() where T : ScriptableObject => null; }
    public class TextAsset : Object { public TextAsset(string text) { } }
    public class GameObject : Object { public int layer; public Transform transform; public GameObject(string name, params Type[] parts) { } public T AddComponent<T>() where T : Component => null; }
    public class Component : Object { public GameObject gameObject; public Transform transform; public T GetComponent<T>() => default(T); }
    public class Behaviour : Component { public bool enabled; }
    public class MonoBehaviour : Behaviour { }
    public class Transform : Component { public Vector3 localPosition; public void SetParent(Transform parent, bool stays) { } public Vector3 TransformPoint(Vector3 at) => at; }
    public class RectTransform : Transform { public Rect rect; }
    public class Camera : Component { public static Camera main; }
    public class Canvas : Component { public Canvas rootCanvas; public RenderMode renderMode; public Camera worldCamera; public bool vertexColorAlwaysGammaSpace; }
    public class CanvasRenderer : Component { public void Clear() { } public void SetMesh(Mesh mesh) { } public void SetMaterial(Material material, Texture texture) { } }
    public class Material : Object { }
    public class Texture : Object { public int width, height; public TextureWrapMode wrapMode; }
    public class Texture2D : Texture { public Texture2D(int width, int height, TextureFormat format, bool mipChain) { } public void LoadRawTextureData(byte[] data) { } public void Apply() { } }
    public class Mesh : Object { public void Clear() { } public void SetVertices(List<Vector3> all) { } public void SetUVs(int channel, List<Vector2> all) { } public void SetColors(List<Color32> all) { } public void SetTriangles(List<int> all, int submesh) { } }
    public class AudioClip : Object { public static AudioClip Create(string name, int samples, int channels, int rate, bool stream) => null; public bool SetData(float[] data, int offset) => true; }
    public class AudioSource : Component { public void PlayOneShot(AudioClip clip) { } }
    public class Event { public EventType rawType; public KeyCode keyCode; public char character; public bool shift, isKey; public static bool PopEvent(Event into) => false; }
    public struct Vector2 { public float x, y; public Vector2(float x, float y) { this.x = x; this.y = y; } public static implicit operator Vector3(Vector2 it) => default(Vector3); }
    public struct Vector3 { public static Vector3 zero; public Vector3(float x, float y) { } }
    public struct Color32 { public Color32(byte r, byte g, byte b, byte a) { } }
    public struct Rect { public float xMin, xMax, yMin, yMax, width, height; public Vector2 min, max; public static bool operator ==(Rect a, Rect b) => true; public static bool operator !=(Rect a, Rect b) => false; }
    public static class Mathf { public static float Clamp(float it, float min, float max) => it; public static float Round(float it) => it; public static float Max(float a, float b) => a; }
    public static class Screen { public static Rect safeArea; public static float dpi; public static int height; }
    public static class Time { public static double unscaledTimeAsDouble; }
    public static class Application { public static bool isMobilePlatform; public static string persistentDataPath; }
    public class AsyncOperation { public event Action<AsyncOperation> completed; }
    public static class Debug { public static void Log(object message) { } }
    public static class RectTransformUtility
    {
        public static Vector2 WorldToScreenPoint(Camera camera, Vector3 at) => default(Vector2);
        public static bool ScreenPointToLocalPointInRectangle(RectTransform rect, Vector2 at, Camera camera, out Vector2 local) { local = at; return true; }
    }
    public enum HideFlags { HideInHierarchy }
    public enum RenderMode { ScreenSpaceOverlay, WorldSpace }
    public enum TextureFormat { RGBA32 }
    public enum TextureWrapMode { Clamp }
    public enum EventType { KeyDown, KeyUp }
    public enum KeyCode { None, Backspace, Tab, Home, End, PageUp, PageDown }
    public enum IMECompositionMode { Auto, On, Off }
    public class SerializeField : Attribute { }
    public class HideInInspector : Attribute { }
    public class AddComponentMenu : Attribute { public AddComponentMenu(string name) { } }
    public class RequireComponent : Attribute { public RequireComponent(Type one, Type other = null) { } }
}

namespace UnityEngine.UI
{
    public class VertexHelper { public void Clear() { } }
    public abstract class Graphic : MonoBehaviour
    {
        public Canvas canvas; public RectTransform rectTransform; public Material materialForRendering;
        public virtual bool Raycast(Vector2 at, Camera camera) => true;
        protected virtual void OnPopulateMesh(VertexHelper vertices) { }
        protected virtual void OnDisable() { }
        protected virtual void OnDestroy() { }
    }
}

namespace UnityEngine.EventSystems
{
    public class EventSystem : MonoBehaviour { public static EventSystem current; public GameObject currentSelectedGameObject; public BaseInputModule currentInputModule; public void SetSelectedGameObject(GameObject it) { } }
    public abstract class BaseInputModule : MonoBehaviour { public BaseInput input; }
    public class BaseInput : MonoBehaviour { public string compositionString; public IMECompositionMode imeCompositionMode; public Vector2 compositionCursorPos; }
    public class BaseEventData { }
    public class AxisEventData : BaseEventData { public MoveDirection moveDir; }
    public class PointerEventData : BaseEventData { public enum InputButton { Left, Right } public InputButton button; public int pointerId; public Vector2 position, scrollDelta; }
    public enum MoveDirection { Left, Up, Right, Down, None }
    public interface IPointerDownHandler { void OnPointerDown(PointerEventData data); }
    public interface IPointerUpHandler { void OnPointerUp(PointerEventData data); }
    public interface IPointerMoveHandler { void OnPointerMove(PointerEventData data); }
    public interface IPointerExitHandler { void OnPointerExit(PointerEventData data); }
    public interface IDragHandler { void OnDrag(PointerEventData data); }
    public interface IScrollHandler { void OnScroll(PointerEventData data); }
    public interface IMoveHandler { void OnMove(AxisEventData data); }
    public interface ISubmitHandler { void OnSubmit(BaseEventData data); }
    public interface ICancelHandler { void OnCancel(BaseEventData data); }
    public interface ISelectHandler { void OnSelect(BaseEventData data); }
    public interface IDeselectHandler { void OnDeselect(BaseEventData data); }
    public interface IUpdateSelectedHandler { void OnUpdateSelected(BaseEventData data); }
}

namespace UnityEngine.InputSystem
{
    public abstract class InputControl { public TControl TryGetChildControl<TControl>(string path) where TControl : InputControl => null; }
    public class Directions { public Controls.ButtonControl up, down, left, right; }
    public class Gamepad : InputControl { public static Gamepad current; public Directions dpad, leftStick; public Controls.ButtonControl buttonWest, buttonNorth, leftShoulder, rightShoulder, leftTrigger, rightTrigger; }
}

namespace UnityEngine.InputSystem.Controls
{
    public class ButtonControl : InputControl { public bool isPressed; }
}

namespace UnityEngine.InputSystem.UI
{
    public class ExtendedPointerEventData : EventSystems.PointerEventData { public UIPointerType pointerType; }
    public enum UIPointerType { Touch }
}

namespace UnityEditor
{
    public class AssetPostprocessor { }
    public static class AssetDatabase
    {
        public static string[] GetAllAssetPaths() => null;
        public static Type GetImporterOverride(string path) => null;
        public static void SetImporterOverride<T>(string path) where T : AssetImporters.ScriptedImporter { }
    }
    public static class FileUtil { public static string GetPhysicalPath(string path) => path; }
}

namespace UnityEditor.AssetImporters
{
    public class ScriptedImporterAttribute : Attribute { public ScriptedImporterAttribute(int version, string[] exts, string[] overrideExts) { } }
    public abstract class ScriptedImporter : UnityEngine.Object { public abstract void OnImportAsset(AssetImportContext context); }
    public class AssetImportContext
    {
        public string assetPath;
        public void AddObjectToAsset(string id, UnityEngine.Object it) { }
        public void SetMainObject(UnityEngine.Object it) { }
        public void DependsOnSourceAsset(string path) { }
        public void LogImportError(string message, UnityEngine.Object about = null) { }
    }
}

namespace UnityEngine.Networking
{
    public class DownloadHandler { public byte[] data; }
    public sealed class DownloadHandlerBuffer : DownloadHandler { }
    public class UploadHandler { }
    public sealed class UploadHandlerRaw : UploadHandler { public UploadHandlerRaw(byte[] data) { } }
    public class UnityWebRequestAsyncOperation : AsyncOperation { }
    public class UnityWebRequest : IDisposable
    {
        public enum Result { InProgress, Success, ConnectionError, ProtocolError, DataProcessingError }
        public int timeout, redirectLimit;
        public long responseCode;
        public Result result;
        public DownloadHandler downloadHandler;
        public UnityWebRequest(string url, string method, DownloadHandler downloadHandler, UploadHandler uploadHandler) { }
        public void SetRequestHeader(string name, string value) { }
        public UnityWebRequestAsyncOperation SendWebRequest() => null;
        public void Dispose() { }
    }
}
