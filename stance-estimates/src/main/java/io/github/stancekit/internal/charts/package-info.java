/** The parts of an SVG chart. Not API. */
@NullMarked
package io.github.stancekit.internal.charts;

import org.jspecify.annotations.NullMarked;
