/** Where rotated tokens are kept between runs. */
@NullMarked
package dev.headwater.sync.tokens;

import org.jspecify.annotations.NullMarked;
