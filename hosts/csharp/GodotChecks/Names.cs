global using Corner = Godot.Corner;
global using Node = Godot.Node;
