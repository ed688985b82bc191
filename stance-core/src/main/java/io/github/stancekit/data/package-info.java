/**
 * Files of rows. {@link io.github.stancekit.data.DatasetReader} reads queries and examples. For a
 * file's other columns, {@link io.github.stancekit.data.Table} streams its rows. {@link
 * io.github.stancekit.data.TableWriter} writes rows, and a {@link
 * io.github.stancekit.data.ResultTable} holds those of an analysis.
 */
@NullMarked
package io.github.stancekit.data;

import org.jspecify.annotations.NullMarked;
