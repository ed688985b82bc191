package io.github.stancekit.spark;

import io.github.stancekit.Answer;
import io.github.stancekit.BadInputException;
import io.github.stancekit.Document;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.StanceObject;
import io.github.stancekit.internal.limits.Batches;
import io.github.stancekit.internal.text.Texts;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;

/** Adds a column to a DataFrame. Models load once in each executor, and rows go in batches. */
public final class StanceColumns {
  private static final int BATCH_ROWS = 64;
  private static final String TARGET = "_target";
  private static final String REPLY = "reply";
  private static final String CONTEXT = "context";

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

  /**
   * Adds the stance of each text toward its own row's target, which is of the given type. If the
   * target is an array, a row comes once for each item, as in {@link #withStances}.
   */
  public static Dataset<Row> withStance(
      Dataset<Row> rows,
      String name,
      ModelSource model,
      Column text,
      Column target,
      StanceObject.Type type) {
    Column typeName = functions.lit(type.name());
    if (!(typeOf(rows, target) instanceof ArrayType)) {
      return appendStance(rows, name, model, text, target, typeName);
    }
    return appendStance(
        forEachTarget(rows, name, target), name, model, text, targetOf(name), typeName);
  }

  /**
   * Gives each row once for each target, in their order. The target's text is in a column named
   * {@code name + "_target"}, before the struct that {@code withStance} adds.
   */
  public static Dataset<Row> withStances(
      Dataset<Row> rows,
      String name,
      ModelSource model,
      Column text,
      List<? extends StanceObject> targets) {
    if (targets.isEmpty()) {
      throw new BadInputException("there are no targets; give at least one");
    }
    Column pairs =
        functions.array(
            targets.stream()
                .map(t -> functions.array(functions.lit(t.text()), functions.lit(t.type().name())))
                .toArray(Column[]::new));
    Column words = targetOf(name).getItem(0);
    return appendStance(
            forEachTarget(rows, name, pairs), name, model, text, words, targetOf(name).getItem(1))
        .withColumn(name + TARGET, words);
  }

  /**
   * Pairs a reply with the post that it answers, to be given as the text of {@code withStance} or
   * {@code withStances}. The stance and the offsets are the reply's own. A null post means none.
   */
  public static Column reply(Column text, Column context) {
    return functions.struct(text.as(REPLY), context.as(CONTEXT));
  }

  private static Column targetOf(String name) {
    return functions.col("`" + name.replace("`", "``") + TARGET + "`");
  }

  /** A row with no targets is kept, and gets an error. */
  private static Dataset<Row> forEachTarget(Dataset<Row> rows, String name, Column targets) {
    requireNew(rows, name + TARGET);
    return rows.select(functions.col("*"), functions.explode_outer(targets).as(name + TARGET));
  }

  private static Dataset<Row> appendStance(
      Dataset<Row> rows, String name, ModelSource model, Column text, Column target, Column type) {
    boolean reply =
        typeOf(rows, text) instanceof StructType parts
            && List.of(parts.fieldNames()).equals(List.of(REPLY, CONTEXT));
    return append(
        rows,
        name,
        Structs.PREDICTION,
        reply
            ? List.of(text.getField(REPLY), text.getField(CONTEXT), target, type)
            : List.of(text, functions.lit(""), target, type),
        batch -> predict(PerExecutor.model(model), batch));
  }

  private static DataType typeOf(Dataset<Row> rows, Column column) {
    return rows.select(column).schema().fields()[0].dataType();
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

  /** Takes a text, its context, a target and the target's type. */
  private static Query query(List<String> inputs) {
    return Query.of(
        Document.of(inputs.get(0)).withContext(inputs.get(1)),
        StanceObject.Type.valueOf(inputs.get(3)).of(inputs.get(2)));
  }

  private static List<Object> predict(StanceModel model, List<List<String>> batch) {
    Object[] values = new Object[batch.size()];
    List<Query> queries = new ArrayList<>();
    for (int i = 0; i < values.length; i++) {
      try {
        queries.add(query(batch.get(i)));
      } catch (BadInputException e) {
        values[i] = Structs.of(e);
      }
    }
    Iterator<Answer> answers = model.predictEach(queries).iterator();
    return Arrays.stream(values)
        .map(refusal -> refusal != null ? refusal : Structs.of(answers.next()))
        .toList();
  }

  /** Takes the inputs of each row of a batch, with "" for null, and gives a value for each. */
  private interface BatchFunction extends Serializable {
    List<Object> apply(List<List<String>> batch);
  }

  private static void requireNew(Dataset<Row> rows, String name) {
    if (Arrays.stream(rows.columns()).anyMatch(name::equalsIgnoreCase)) {
      throw new BadInputException(
          "there is already a column " + Texts.quote(name) + "; choose another name");
    }
  }

  /** Cast to a string, a nested value would be classified with its brackets. */
  private static void requireFlat(DataType type) {
    if (type instanceof ArrayType || type instanceof MapType || type instanceof StructType) {
      throw new BadInputException(
          "a text or target is not a string but "
              + type.simpleString()
              + "; give a column of strings");
    }
  }

  private static Dataset<Row> append(
      Dataset<Row> rows, String name, DataType type, List<Column> inputs, BatchFunction function) {
    int width = rows.columns().length;
    requireNew(rows, name);
    inputs.forEach(input -> requireFlat(typeOf(rows, input)));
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
