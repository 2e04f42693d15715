//! The three spellings that nearly all dates have, read by position.

use super::{Date, Precision, calendar};

/// `None` for any other text, which `Date::by_grammar` then reads.
#[inline(always)]
pub fn read(text: &[u8]) -> Option<Date> {
    let (&[y0, y1, y2, y3, b'-', m0, m1, b'-', d0, d1], rest) = text.split_first_chunk()? else {
        return None;
    };
    let year =
        Some(two_digits(y0, y1, 99)? * 100 + two_digits(y2, y3, 99)?).filter(|&year| year > 0)?;
    let midnight = calendar::midnight(year, two_digits(m0, m1, 12)?, two_digits(d0, d1, 31)?)?;
    let Some((&[b'T', h0, h1, b':', m0, m1, b':', s0, s1], zone)) = rest.split_first_chunk() else {
        return rest.is_empty().then_some(Date { timestamp: midnight, precision: Precision::Day });
    };
    let time =
        two_digits(h0, h1, 23)? * 3600 + two_digits(m0, m1, 59)? * 60 + two_digits(s0, s1, 59)?;
    let zone_offset = match *zone {
        [b'Z'] => 0,
        [sign @ (b'+' | b'-'), h0, h1, b':', m0, m1] => {
            i64::from(two_digits(h0, h1, 13)? * 3600 + two_digits(m0, m1, 59)? * 60)
                * if sign == b'+' { 1 } else { -1 }
        }
        _ => return None,
    };
    Some(Date { timestamp: midnight + i64::from(time) - zone_offset, precision: Precision::Second })
}

#[inline(always)]
fn two_digits(tens: u8, ones: u8, most: u32) -> Option<u32> {
    let [tens, ones] = [tens, ones].map(|digit| u32::from(digit.wrapping_sub(b'0')));
    Some(tens * 10 + ones).filter(|&number| ones <= 9 && number <= most)
}
