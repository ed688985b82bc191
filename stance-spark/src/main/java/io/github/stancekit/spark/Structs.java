package io.github.stancekit.spark;

import static org.apache.spark.sql.types.DataTypes.BooleanType;
import static org.apache.spark.sql.types.DataTypes.DoubleType;
import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.StringType;
import static org.apache.spark.sql.types.DataTypes.createArrayType;
import static org.apache.spark.sql.types.DataTypes.createMapType;

import io.github.stancekit.Answer;
import io.github.stancekit.BadInputException;
import io.github.stancekit.Label;
import io.github.stancekit.OpinionFrame;
import io.github.stancekit.Prediction;
import io.github.stancekit.Span;
import java.util.Collection;
import java.util.function.Function;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import scala.collection.mutable.LinkedHashMap;

/** The library's values as Spark rows. */
final class Structs {
  private static final StructType SPAN =
      new StructType().add("start", IntegerType).add("end", IntegerType).add("text", StringType);

  static final StructType PREDICTION =
      new StructType()
          .add("label", StringType)
          .add("polarity", StringType)
          .add("probabilities", createMapType(StringType, DoubleType))
          .add("evidence", createArrayType(SPAN.add("score", DoubleType)))
          .add("truncated", BooleanType)
          .add("label_set", createArrayType(StringType))
          .add("error", StringType);

  static final StructType FRAME =
      new StructType()
          .add("source", SPAN)
          .add("source_name", StringType)
          .add("predicate", createArrayType(SPAN))
          .add("lemma", StringType)
          .add("opinion", SPAN)
          .add("statement", StringType)
          .add("flags", createArrayType(StringType))
          .add(
              "devices",
              createArrayType(
                  new StructType()
                      .add("term", StringType)
                      .add("category", StringType)
                      .add("effect", StringType)));

  private Structs() {}

  static Row of(Answer answer) {
    return answer.error().map(Structs::of).orElseGet(() -> of(answer.orElseThrow()));
  }

  private static Row of(Prediction prediction) {
    // Scala 2.12 and 2.13 share this class, but no converter that is not deprecated.
    LinkedHashMap<String, Double> probabilities = new LinkedHashMap<>();
    prediction.distribution().toMap().forEach(probabilities::update);
    return RowFactory.create(
        prediction.label().name(),
        prediction.label().polarity().toString(),
        probabilities,
        array(
            prediction.evidence(),
            span -> RowFactory.create(span.start(), span.end(), span.text(), span.score())),
        prediction.truncated(),
        prediction.labelSet().map(labels -> array(labels, Label::name)).orElse(null),
        null);
  }

  static Row of(BadInputException refusal) {
    return RowFactory.create(null, null, null, null, null, null, refusal.getMessage());
  }

  static Row of(OpinionFrame frame) {
    return RowFactory.create(
        frame.source().map(Structs::span).orElse(null),
        frame.sourceName().orElse(null),
        array(frame.predicate(), Structs::span),
        frame.lemma(),
        span(frame.opinion()),
        frame.statement(),
        array(frame.flags(), Object::toString),
        array(
            frame.devices(),
            device ->
                RowFactory.create(device.term(), device.category(), device.effect().toString())));
  }

  private static Row span(Span span) {
    return RowFactory.create(span.start(), span.end(), span.text());
  }

  static <T> Object[] array(Collection<T> items, Function<T, Object> convert) {
    return items.stream().map(convert).toArray();
  }
}
