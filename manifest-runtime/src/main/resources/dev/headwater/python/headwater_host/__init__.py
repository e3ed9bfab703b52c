"""Holds a connector's custom components, and runs them for the engine, which is its parent."""
