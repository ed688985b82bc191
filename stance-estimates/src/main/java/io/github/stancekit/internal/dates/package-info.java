/** Dates as people write them. Not API. */
@NullMarked
package io.github.stancekit.internal.dates;

import org.jspecify.annotations.NullMarked;
