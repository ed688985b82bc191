package io.github.stancekit.prevalence;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.internal.cells.Categories;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.text.Texts;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One covariate's value for each text: a number, a category's level by its number, or NaN. */
final class CovariateColumn {
  final String name;
  final @Nullable String baseline;

  /** Each level in the spelling that came first. Empty for a column of numbers. */
  final List<String> levels;

  /** What a step of 1 in a number is. */
  String unit = "one more";

  private final Categories numbers;
  private double[] values = new double[64];
  private int size;
  private double someNumber = Double.NaN;

  CovariateColumn(String name, @Nullable String baseline) {
    this.name = name;
    this.baseline = baseline;
    numbers =
        new Categories(
            Cells::key,
            ("the covariate %s has more than the limit of %s levels; merge rare ones or, if it"
                    + " holds dates, name it as the column of dates (option dateColumn)")
                .formatted(Texts.quote(name), Categories.LIMIT));
    levels = numbers.names();
  }

  void add(Row row) {
    String cell = Cells.value(row, name).orElse(null);
    if (cell != null && baseline == null && Cells.looksNumeric(cell)) {
      add(row.number(name));
    } else {
      add(cell);
    }
  }

  /** Takes a Double, a String, or null for no value. */
  void add(@Nullable Object value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, 2 * size);
    }
    if (value instanceof Double number && baseline == null) {
      someNumber = number;
      values[size++] = number;
    } else {
      values[size++] = value == null ? Double.NaN : numbers.number(value.toString());
    }
    if (!levels.isEmpty() && !Double.isNaN(someNumber)) {
      throw new BadInputException(
          "the covariate "
              + Texts.quote(name)
              + " has both numbers and words such as "
              + Texts.quote(levels.get(0))
              + "; correct it, or make it a category by giving it a baseline (option baseline)");
    }
  }

  double value(int row) {
    return values[row];
  }
}
