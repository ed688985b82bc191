/** Reading the cells of votes, covariates and sheets as people fill them in. Not API. */
@NullMarked
package io.github.stancekit.internal.cells;

import org.jspecify.annotations.NullMarked;
