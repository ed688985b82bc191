package io.github.stancekit.annotation.internal.votes;

import java.text.ParsePosition;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Tells which of a worker's votes is the later one, as an export may list the newest first. */
public final class VoteTimes {
  /** The fields that date a vote, the most telling first. */
  private static final List<String> FIELDS =
      List.of(
          "updated_at",
          "created_at",
          "submitted_at",
          "timestamp",
          "SubmitTime",
          "RecordedDate",
          "annotation_id");

  /** ISO 8601 with either separator, and Mechanical Turk's own. */
  private static final List<DateTimeFormatter> FORMATS =
      Stream.of(
              new DateTimeFormatterBuilder()
                  .appendPattern("uuuu-MM-dd[['T'][ ]")
                  .append(DateTimeFormatter.ISO_LOCAL_TIME)
                  .appendPattern("[XXX]]")
                  .parseDefaulting(ChronoField.HOUR_OF_DAY, 0),
              new DateTimeFormatterBuilder().appendPattern("EEE MMM dd HH:mm:ss zzz uuuu"))
          .map(format -> format.toFormatter(Locale.US).withZone(ZoneOffset.UTC))
          .toList();

  private VoteTimes() {}

  /** Returns a number for each field, to compare in order. One that is absent or unread is 0. */
  public static double[] of(UnaryOperator<String> field) {
    return FIELDS.stream().map(field).map(String::strip).mapToDouble(VoteTimes::read).toArray();
  }

  private static double read(String cell) {
    if (cell.isEmpty() || cell.matches("\\d+(\\.\\d+)?")) {
      return Double.parseDouble("0" + cell);
    }
    for (DateTimeFormatter format : FORMATS) {
      if (format.toFormat().parseObject(cell, new ParsePosition(0))
          instanceof TemporalAccessor time) {
        return (double) Instant.from(time).toEpochMilli();
      }
    }
    return 0;
  }
}
