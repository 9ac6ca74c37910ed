"""The colors of boardsim's figures, which a game can draw its positions in too."""

# Okabe and Ito's colors for the color-blind, without their faint yellow; then some of Paul Tol's.
PALETTE = (
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#CC79A7",
    "#E69F00",
    "#56B4E9",
    "#332288",
    "#882255",
    "#999933",
    "#000000",
    "#777777",
    "#44AA99",
)
INK = "#222222"
GRAY = "#999999"
FAINT = "#e6e6e6"
