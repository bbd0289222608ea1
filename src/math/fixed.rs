use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

/// A 20.12 fixed-point number. Arithmetic wraps, as it did on the 386.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fixed(i32);

impl Fixed {
    /// How many bits stand after the point.
    pub const SHIFT: u32 = 12;
    /// 0.0
    pub const ZERO: Self = Self(0);
    /// 1.0
    pub const ONE: Self = Self(1 << Self::SHIFT);

    /// The number whose representation is `bits`, so 4096 gives 1.0.
    pub const fn from_bits(bits: i32) -> Self {
        Self(bits)
    }

    /// A whole number. Those beyond 20 bits become the nearest end of the range.
    pub const fn from_int(whole: i32) -> Self {
        Self(whole.saturating_mul(Self::ONE.0))
    }

    /// The nearest fixed-point number, or `None` if `value` is out of range or not a number.
    pub fn from_f64(value: f64) -> Option<Self> {
        let bits = (value * f64::from(Self::ONE.0)).round();
        (bits.abs() <= f64::from(i32::MAX)).then_some(Self(bits as i32))
    }

    /// The representation, in 4096ths.
    pub const fn bits(self) -> i32 {
        self.0
    }

    /// The whole part, rounded down.
    pub const fn floor(self) -> i32 {
        self.0 >> Self::SHIFT
    }

    /// What [`floor`](Self::floor) drops: at least 0 and under 1.
    pub const fn fraction(self) -> Self {
        Self(self.0 & (Self::ONE.0 - 1))
    }

    /// The exact value.
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / f64::from(Self::ONE.0)
    }

    /// The distance from zero.
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// The point `amount` of the way from `self` to `other`.
    pub fn lerp(self, other: Self, amount: Self) -> Self {
        self + (other - self) * amount
    }
}

impl Add for Fixed {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Fixed {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl AddAssign for Fixed {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Fixed {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Neg for Fixed {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

/// Rounds down.
impl Mul for Fixed {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self(((i64::from(self.0) * i64::from(other.0)) >> Self::SHIFT) as i32)
    }
}

impl Mul<i32> for Fixed {
    type Output = Self;
    fn mul(self, factor: i32) -> Self {
        Self(self.0.wrapping_mul(factor))
    }
}

/// Rounds toward zero. A division by zero gives zero.
impl Div<i32> for Fixed {
    type Output = Self;
    fn div(self, divisor: i32) -> Self {
        Self(self.0.checked_div(divisor).unwrap_or(0))
    }
}

/// At most four decimals, which is enough to read the same number back.
impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.fraction() == Self::ZERO { self.floor().fmt(f) } else { ((self.to_f64() * 1e4).round() / 1e4).fmt(f) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_fraction_survives_printing() {
        for whole in [-500_000, -1, 0, 499_999] {
            for fraction in 0..4096 {
                let number = Fixed::from_int(whole) + Fixed::from_bits(fraction);
                assert_eq!(Fixed::from_f64(number.to_string().parse().unwrap()), Some(number));
            }
        }
    }

    #[test]
    fn products_and_floors_round_down_below_zero() {
        assert_eq!((Fixed::from_bits(-1) * Fixed::from_bits(1)).bits(), -1);
        assert_eq!(Fixed::from_bits(-1).floor(), -1);
        assert_eq!(Fixed::from_f64(f64::NAN), None);
        assert_eq!(Fixed::from_f64(600_000.0), None);
    }
}
