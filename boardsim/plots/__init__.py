"""The house style and the figures: frames in, matplotlib out."""
