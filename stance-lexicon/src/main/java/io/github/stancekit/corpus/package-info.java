/**
 * News articles for a study. {@link io.github.stancekit.corpus.ArticleReader} streams them, and
 * {@link io.github.stancekit.corpus.CorpusCleaner} drops the irrelevant and the repeated.
 */
@NullMarked
package io.github.stancekit.corpus;

import org.jspecify.annotations.NullMarked;
