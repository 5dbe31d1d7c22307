using System;
using System.Collections.Generic;
using System.Numerics;

namespace Tradepost
{
    /// <summary>All that is needed to show one instant.</summary>
    public sealed class Frame
    {
        internal Frame(Native.Frame it, Frame before)
        {
            Vertices = new ArraySegment<Vertex>(Interop.Copy(it.Vertices, it.VertexCount, before?.Vertices.Array), 0, (int)it.VertexCount);
            Indices = new ArraySegment<int>(Interop.Copy(it.Indices, it.IndexCount, before?.Indices.Array), 0, (int)it.IndexCount);
            Draws = Array.ConvertAll(Interop.Copy<Native.Draw>(it.Draws, it.DrawCount), each => new Draw(each));
            Nodes = Array.ConvertAll(Interop.Copy<Native.Node>(it.Nodes, it.NodeCount), each => new Node(each));
            Sounds = Array.ConvertAll(Interop.Copy<Native.Sound>(it.Sounds, it.SoundCount), each => new Sound(each));
            Settings = it.Settings.ToString();
            Visible = it.Visible;
            RepaintInMs = it.RepaintInMs < 0 ? (float?)null : it.RepaintInMs;
            PointsAtControl = it.PointsAtControl != 0;
            WantsText = it.WantsText != 0;
            HasRequests = it.HasRequests != 0;
        }

        /// <summary>What to draw, back to front. There is nothing once the player has left and all has faded.</summary>
        public IReadOnlyList<Draw> Draws { get; }

        /// <summary>The corners of all triangles. Edges are feathered, and need no other anti-aliasing.</summary>
        public ArraySegment<Vertex> Vertices { get; }

        /// <summary>Three places in <see cref="Vertices"/> for each triangle. They may wind either way.</summary>
        public ArraySegment<int> Indices { get; }

        /// <summary>What is on the screen, in reading order, for screen readers and tests.</summary>
        public IReadOnlyList<Node> Nodes { get; }

        /// <summary>Sounds that are new since the frame before.</summary>
        public IReadOnlyList<Sound> Sounds { get; }

        /// <summary>The player's preferences, to open the next screen with.</summary>
        public string Settings { get; }

        /// <summary>The part of the screen's plane that fills the surface.</summary>
        public Box Visible { get; }

        /// <summary>When the picture next changes by itself: 0 while anything moves, null when all is still.</summary>
        public float? RepaintInMs { get; }

        /// <summary>Whether the pointer is on something that a click would work.</summary>
        public bool PointsAtControl { get; }

        /// <summary>Whether the search has the focus, so that letters are for it.</summary>
        public bool WantsText { get; }

        internal bool HasRequests { get; }
    }

    /// <summary>A colour: sRGB, not premultiplied, and to be blended as it is.</summary>
    public struct Rgba
    {
        /// <summary>Red.</summary>
        public byte R;

        /// <summary>Green.</summary>
        public byte G;

        /// <summary>Blue.</summary>
        public byte B;

        /// <summary>Alpha.</summary>
        public byte A;
    }

    /// <summary>Where a line of text sits in its box.</summary>
    public enum Alignment
    {
        /// <summary>At the left.</summary>
        Left = 0,
        /// <summary>In the middle.</summary>
        Center,
        /// <summary>At the right.</summary>
        Right,
    }

    /// <summary>One entry of the draw list.</summary>
    public sealed class Draw
    {
        internal Draw(Native.Draw it)
        {
            Kind = it.Kind;
            Clip = it.Clip;
            FirstIndex = (int)it.FirstIndex;
            IndexCount = (int)it.IndexCount;
            Text = it.Text.OrNull();
            Rect = it.Rect;
            Transform = it.Transform;
            Color = it.Color;
            Size = it.Size;
            Tracking = it.Tracking;
            Weight = (int)it.Weight;
            Lines = (int)it.Lines;
            Align = (Alignment)it.Align;
            Monospace = it.Monospace != 0;
            Shrinks = it.Shrinks != 0;
        }

        /// <summary>What it shows.</summary>
        public DrawKind Kind { get; }

        /// <summary>Nothing of it is drawn outside this.</summary>
        public Box Clip { get; }

        /// <summary>Its first place in the frame's indices.</summary>
        public int FirstIndex { get; }

        /// <summary>Three for each triangle.</summary>
        public int IndexCount { get; }

        /// <summary>The words, or the picture's path.</summary>
        public string Text { get; }

        /// <summary>The box of a text or a picture, before it is moved.</summary>
        public Box Rect { get; }

        /// <summary>Moves the shaped text or the picture.</summary>
        public Matrix3x2 Transform { get; }

        /// <summary>Its colour.</summary>
        public Rgba Color { get; }

        /// <summary>The font's size.</summary>
        public float Size { get; }

        /// <summary>Extra space between letters.</summary>
        public float Tracking { get; }

        /// <summary>The font's weight, from 400 to 900.</summary>
        public int Weight { get; }

        /// <summary>The most lines that the text may wrap to.</summary>
        public int Lines { get; }

        /// <summary>Where each line sits.</summary>
        public Alignment Align { get; }

        /// <summary>Whether it needs a font whose letters are equally wide.</summary>
        public bool Monospace { get; }

        /// <summary>If it is too long: true to make it smaller, false to end it with an ellipsis.</summary>
        public bool Shrinks { get; }
    }

    /// <summary>Something on the screen that has a meaning.</summary>
    public sealed class Node
    {
        internal Node(Native.Node it)
        {
            Id = it.Id;
            Label = it.Label.ToString();
            Rect = it.Rect;
            Role = it.Role;
            Disabled = it.Disabled != 0;
            Focused = it.Focused != 0;
        }

        /// <summary>The same from frame to frame.</summary>
        public ulong Id { get; }

        /// <summary>What a screen reader says.</summary>
        public string Label { get; }

        /// <summary>Where it rests.</summary>
        public Box Rect { get; }

        /// <summary>What it is.</summary>
        public Role Role { get; }

        /// <summary>Whether working it would be refused.</summary>
        public bool Disabled { get; }

        /// <summary>Whether it has the focus.</summary>
        public bool Focused { get; }
    }

    /// <summary>A sound to play once.</summary>
    public sealed class Sound
    {
        internal Sound(Native.Sound it)
        {
            AtMs = it.AtMs;
            Name = it.Name.ToString();
            Samples = Interop.Copy<float>(it.Samples, it.SampleCount);
        }

        /// <summary>When it begins, which can be a little later than the frame.</summary>
        public double AtMs { get; }

        /// <summary>Its name in the theme.</summary>
        public string Name { get; }

        /// <summary>Mono samples from -1 to 1, at the screen's rate.</summary>
        public float[] Samples { get; }
    }
}
