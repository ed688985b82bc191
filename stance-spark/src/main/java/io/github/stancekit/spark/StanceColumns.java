package io.github.stancekit.spark;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.internal.Batches;
import io.github.stancekit.internal.Texts;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** Adds a column to a DataFrame. Models load once in each executor, and rows go in batches. */
public final class StanceColumns {
  private static final int BATCH_ROWS = 64;

  private StanceColumns() {}

  /**
   * Adds the stance of each text toward one target, as a struct of {@code label}, {@code polarity},
   * {@code probabilities}, {@code evidence}, {@code truncated}, {@code label_set} and {@code
   * error}. A row that cannot be predicted, such as an empty text, has only the last.
   */
  public static Dataset<Row> withStance(
      Dataset<Row> rows, String name, ModelSource model, Column text, StanceObject target) {
    return withStance(rows, name, model, text, functions.lit(target.text()), target.type());
  }

  /** Adds the stance of each text toward its own row's target, which is of the given type. */
  public static Dataset<Row> withStance(
      Dataset<Row> rows,
      String name,
      ModelSource model,
      Column text,
      Column target,
      StanceObject.Type type) {
    return append(
        rows,
        name,
        Structs.PREDICTION,
        List.of(text, target),
        batch -> predict(PerExecutor.model(model), batch, type));
  }

  /**
   * Adds each text's opinion frames as an array, flagged ones included. Executors need {@code
   * stance-lexicon}.
   */
  public static Dataset<Row> withOpinionFrames(Dataset<Row> rows, String name, Column text) {
    return append(
        rows,
        name,
        DataTypes.createArrayType(Structs.FRAME),
        List.of(text),
        batch -> batch.stream().map(inputs -> frames(inputs.get(0))).toList());
  }

  private static Object frames(String text) {
    return Structs.array(PerExecutor.extractor().of(text), Structs::of);
  }

  private static List<Object> predict(
      StanceModel model, List<List<String>> batch, StanceObject.Type type) {
    try {
      return model
          .predict(
              batch.stream()
                  .map(inputs -> Query.of(inputs.get(0), type.of(inputs.get(1))))
                  .toList())
          .stream()
          .<Object>map(Structs::of)
          .toList();
    } catch (BadInputException e) {
      // Asking one row at a time finds those at fault.
      return batch.size() == 1
          ? List.of(Structs.of(e))
          : batch.stream().map(inputs -> predict(model, List.of(inputs), type).get(0)).toList();
    }
  }

  /** Takes the inputs of each row of a batch, with "" for null, and gives a value for each. */
  private interface BatchFunction extends Serializable {
    List<Object> apply(List<List<String>> batch);
  }

  private static Dataset<Row> append(
      Dataset<Row> rows, String name, DataType type, List<Column> inputs, BatchFunction function) {
    int width = rows.columns().length;
    if (Arrays.stream(rows.columns()).anyMatch(name::equalsIgnoreCase)) {
      throw new BadInputException(
          "there is already a column " + Texts.quote(name) + "; choose another name");
    }
    Column packed =
        functions.array(
            inputs.stream()
                .map(input -> functions.coalesce(input.cast("string"), functions.lit("")))
                .toArray(Column[]::new));
    MapPartitionsFunction<Row, Row> partitions =
        partition ->
            Batches.map(
                    Batches.stream(partition),
                    BATCH_ROWS,
                    batch -> {
                      List<Object> values =
                          function.apply(
                              batch.stream().map(row -> row.<String>getList(width)).toList());
                      return IntStream.range(0, batch.size())
                          .mapToObj(
                              i ->
                                  RowFactory.create(
                                      IntStream.rangeClosed(0, width)
                                          .mapToObj(
                                              at ->
                                                  at < width ? batch.get(i).get(at) : values.get(i))
                                          .toArray()))
                          .toList();
                    })
                .iterator();
    return rows.select(functions.col("*"), packed.as(name))
        .mapPartitions(partitions, Encoders.row(rows.schema().add(name, type)));
  }
}
