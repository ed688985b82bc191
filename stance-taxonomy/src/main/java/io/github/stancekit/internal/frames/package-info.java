/** The fitted parts of finding and weighing frames. Not part of the public API. */
@NullMarked
package io.github.stancekit.internal.frames;

import org.jspecify.annotations.NullMarked;
