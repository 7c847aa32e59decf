//! Colours by role, from Okabe and Ito's colour-blind-safe palette.

/// What a colour means. A role has the same colour in every figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Colour {
    /// Observations and training error: blue.
    Data,
    /// The model, and whatever else the eye should go to first: vermilion.
    Fit,
    /// A second model or series, or held-out rows and cross-validation scores: green.
    Second,
    /// A third model or series, or test error: pink.
    Third,
    /// A fourth model or series, or the low ground of a loss: sky blue.
    Fourth,
    /// Residuals and errors: amber.
    Residual,
    /// Context, such as contours, rules and the true curve: grey.
    Muted,
    /// The colour of text.
    Ink,
    /// The colour of the background.
    Paper,
}

impl Colour {
    /// Colours for several series of equal standing, the most distinct first.
    pub const SERIES: [Self; 6] = [
        Self::Data,
        Self::Fit,
        Self::Second,
        Self::Third,
        Self::Fourth,
        Self::Residual,
    ];

    fn name_and_hex(self) -> (&'static str, &'static str) {
        match self {
            Self::Data => ("data", "#0072b2"),
            Self::Fit => ("fit", "#d55e00"),
            Self::Second => ("second", "#009e73"),
            Self::Third => ("third", "#cc79a7"),
            Self::Fourth => ("fourth", "#56b4e9"),
            Self::Residual => ("residual", "#e69f00"),
            Self::Muted => ("muted", "#777c83"),
            Self::Ink => ("ink", "#24282c"),
            Self::Paper => ("paper", "#fff"),
        }
    }
}

/// How colours are written.
#[derive(Clone, Copy)]
pub(crate) enum Palette {
    /// As CSS variables, which a dark theme sets.
    Themed,
    /// As plain values, which any SVG viewer understands.
    Fixed,
}

impl Palette {
    pub fn paint(self, colour: Colour) -> String {
        let (name, hex) = colour.name_and_hex();
        match self {
            Self::Themed => format!("var(--chart-{name},{hex})"),
            Self::Fixed => hex.to_owned(),
        }
    }

    /// Small text needs more contrast than a line does, so it leans toward the ink.
    pub fn text_paint(self, colour: Colour) -> String {
        match self {
            Self::Themed if colour != Colour::Ink => {
                format!(
                    "color-mix(in srgb,{} 65%,{})",
                    self.paint(colour),
                    self.paint(Colour::Ink)
                )
            }
            _ => self.paint(colour),
        }
    }
}
