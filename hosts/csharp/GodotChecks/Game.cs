// Compiles only if Names.cs settles the names that Godot and Tradepost share.
using Godot;
using Tradepost;

namespace Godot
{
    public class Node { }
    public class Control : Node { }
    public enum Corner { TopLeft }
}

class Stall : Control
{
    public Node Child { get; set; }
    public Corner Rounded => Corner.TopLeft;
    public Shop Shop { get; set; }
    public Tradepost.Node Focused { get; set; }
}
