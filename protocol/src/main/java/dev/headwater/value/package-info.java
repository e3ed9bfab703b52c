/**
 * The one value model. A value is null, a {@code Boolean}, a {@code String}, an integer ({@code
 * Long}, or {@code BigInteger} beyond it), a {@link dev.headwater.value.Decimal} that was read from
 * text, a {@code Double} that was computed, a {@code List} of values, or a {@code Map} from strings
 * to values. Lists and maps may be lazy views, so code reads them through their interfaces only.
 */
package dev.headwater.value;
