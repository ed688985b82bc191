/** Many sources, indexed once, from which each claim takes what bears on it. Not API. */
@NullMarked
package io.github.stancekit.evidence.internal.sources;

import org.jspecify.annotations.NullMarked;
