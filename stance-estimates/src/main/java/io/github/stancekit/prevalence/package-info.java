/**
 * The share of each stance in a corpus, corrected for the classifier's errors with a small labelled
 * sample. Start at {@link io.github.stancekit.prevalence.Prevalence}.
 */
@NullMarked
package io.github.stancekit.prevalence;

import org.jspecify.annotations.NullMarked;
