//! `xsd:decimal`, compared by its digits. Parsing it as a float would accept `NaN`, and round
//! `1.00000000000000000001` into range.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decimal {
    below_zero: bool,
    whole: u64,
    has_fraction: bool,
    has_point: bool,
}

impl Decimal {
    #[inline(always)]
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix(['+', '-']).unwrap_or(text).as_bytes();
        let point = digits.iter().position(|&byte| byte == b'.');
        let (whole, fraction) =
            point.map_or((digits, &[][..]), |at| (&digits[..at], &digits[at + 1..]));
        if whole.len() + fraction.len() == 0
            || !whole.iter().chain(fraction).all(u8::is_ascii_digit)
        {
            return None;
        }
        let append =
            |sum: u64, digit: &u8| sum.saturating_mul(10).saturating_add((digit - b'0').into());
        let whole = whole.iter().fold(0, append);
        let has_fraction = fraction.iter().any(|&digit| digit != b'0');
        let below_zero = text.starts_with('-') && (whole > 0 || has_fraction);
        Some(Self { below_zero, whole, has_fraction, has_point: point.is_some() })
    }

    /// The number that `text` spells with a decimal comma, written with a point.
    pub fn without_comma(text: &str) -> Option<String> {
        // `1,000` may be a thousand.
        let is_grouped = text.split_once(',').is_some_and(|(a, b)| a != "0" && b.len() == 3);
        Some(text.replacen(',', ".", 1)).filter(|text| !is_grouped && Self::parse(text).is_some())
    }

    pub fn is_within(self, least: u64, most: u64) -> bool {
        let is_above = self.whole > most || (self.whole == most && self.has_fraction);
        !self.below_zero && self.whole >= least && !is_above
    }

    pub fn is_negative(self) -> bool {
        self.below_zero
    }

    pub fn is_integer(self) -> bool {
        !self.has_point
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compares_digits_rather_than_floats() {
        let in_range = |text| Decimal::parse(text).map(|number| number.is_within(0, 1));
        for text in ["0", "1.", ".5", "+0.5", "00.50", "-0.0", "1.000"] {
            assert_eq!(in_range(text), Some(true), "{text}");
        }
        for text in ["1.00000000000000000001", "-0.1", "99999999999999999999999"] {
            assert_eq!(in_range(text), Some(false), "{text}");
        }
        for text in ["", ".", "+", "NaN", "5e-1", "0,5", "0.5.1", "٣"] {
            assert_eq!(in_range(text), None, "{text}");
        }
    }
}
