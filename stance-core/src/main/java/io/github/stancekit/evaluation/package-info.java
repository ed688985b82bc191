/**
 * Scores of predictions against gold labels. Start at {@link
 * io.github.stancekit.evaluation.Evaluation}, whose confusion matrix gives each label's scores and
 * their intervals.
 */
@NullMarked
package io.github.stancekit.evaluation;

import org.jspecify.annotations.NullMarked;
