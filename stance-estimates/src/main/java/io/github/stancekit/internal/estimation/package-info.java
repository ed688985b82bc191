/**
 * Rates in a corpus, corrected by a labelled sample that was drawn with known chances, and the
 * sheet on which that sample is labelled. Not API.
 */
@NullMarked
package io.github.stancekit.internal.estimation;

import org.jspecify.annotations.NullMarked;
