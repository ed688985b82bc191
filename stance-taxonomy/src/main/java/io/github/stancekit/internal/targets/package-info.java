/** The phrases of a corpus that may name its targets. Not API. */
@NullMarked
package io.github.stancekit.internal.targets;

import org.jspecify.annotations.NullMarked;
