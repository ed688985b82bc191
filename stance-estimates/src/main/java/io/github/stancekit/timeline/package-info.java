/**
 * Stance over time (Conforti et al., 2020, sections 3.4 and 6): counts by day, disagreement between
 * annotators, and the correlation of two signals such as news and posts.
 */
@NullMarked
package io.github.stancekit.timeline;

import org.jspecify.annotations.NullMarked;
