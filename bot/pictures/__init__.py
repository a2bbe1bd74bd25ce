"""The map and the charts, drawn with Pillow."""
