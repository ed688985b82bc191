package io.github.stancekit.formats.internal;

import com.google.common.base.Utf8;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.JulianFields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Turns Parquet's values into texts, numbers, lists and maps. Dates and times are ISO 8601. */
final class ParquetValues {
  private ParquetValues() {}

  static @Nullable Object field(Group record, int field) {
    int count = record.getFieldRepetitionCount(field);
    if (!record.getType().getType(field).isRepetition(Type.Repetition.REPEATED)) {
      return count == 0 ? null : value(record, field, 0);
    }
    return IntStream.range(0, count).mapToObj(i -> value(record, field, i)).toList();
  }

  private static @Nullable Object value(Group record, int field, int index) {
    Type type = record.getType().getType(field);
    if (type.isPrimitive()) {
      return primitive(record, field, index, type.asPrimitiveType());
    }
    Group group = record.getGroup(field, index);
    GroupType shape = group.getType();
    LogicalTypeAnnotation meaning = shape.getLogicalTypeAnnotation();
    if (meaning instanceof ListLogicalTypeAnnotation) {
      return field(group, 0);
    }
    // A list wraps each item in a group of one field.
    if (record.getType().getLogicalTypeAnnotation() instanceof ListLogicalTypeAnnotation
        && shape.getFieldCount() == 1) {
      return field(group, 0);
    }
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    if (meaning instanceof MapLogicalTypeAnnotation) {
      for (int i = 0; i < group.getFieldRepetitionCount(0); i++) {
        Group entry = group.getGroup(0, i);
        fields.put(
            String.valueOf(field(entry, 0)),
            entry.getType().getFieldCount() > 1 ? field(entry, 1) : null);
      }
    } else {
      for (int i = 0; i < shape.getFieldCount(); i++) {
        fields.put(shape.getFieldName(i), field(group, i));
      }
    }
    return fields;
  }

  private static @Nullable Object primitive(
      Group record, int field, int index, PrimitiveType type) {
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> record.getBoolean(field, index);
      case FLOAT -> real(Double.parseDouble(Float.toString(record.getFloat(field, index))));
      case DOUBLE -> real(record.getDouble(field, index));
      case INT32 -> {
        int value = record.getInteger(field, index);
        yield whole(value, type.stringifier().stringify(value), type);
      }
      case INT64 -> {
        long value = record.getLong(field, index);
        yield type.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation time
            ? timestamp(value, time)
            : whole(value, type.stringifier().stringify(value), type);
      }
      case INT96 -> legacyTimestamp(record.getInt96(field, index));
      case BINARY, FIXED_LEN_BYTE_ARRAY -> bytes(record.getBinary(field, index), type);
    };
  }

  /** pandas turns a column of whole numbers with a gap into reals, and an id must stay an id. */
  private static @Nullable Object real(double value) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? null : value;
    }
    BigDecimal exact = BigDecimal.valueOf(value).stripTrailingZeros();
    return exact.scale() < 0 ? exact.setScale(0) : exact;
  }

  private static Object whole(long value, String spelled, PrimitiveType type) {
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    if (meaning instanceof DateLogicalTypeAnnotation) {
      return LocalDate.ofEpochDay(value);
    }
    return meaning instanceof LogicalTypeAnnotation.TimeLogicalTypeAnnotation
        ? spelled
        : new BigDecimal(spelled);
  }

  private static Object bytes(Binary value, PrimitiveType type) {
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
      return new BigDecimal(new BigInteger(value.getBytes()), decimal.getScale());
    }
    if (type.getPrimitiveTypeName() != PrimitiveType.PrimitiveTypeName.BINARY && meaning != null) {
      return type.stringifier().stringify(value);
    }
    // Older writers mark no string as one. Other bytes, such as a picture's, must not pass for
    // text.
    String text = value.toStringUsingUTF8();
    return text.indexOf('\uFFFD') < 0 || Utf8.isWellFormed(value.getBytes())
        ? text
        : List.of("bytes that are not UTF-8");
  }

  private static String timestamp(long value, TimestampLogicalTypeAnnotation type) {
    Instant instant = Instant.EPOCH.plus(value, ChronoUnit.valueOf(type.getUnit().name()));
    return type.isAdjustedToUTC()
        ? instant.toString()
        : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
            LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
  }

  /** Spark's default: nanoseconds of the day, then the Julian day, in UTC. */
  private static String legacyTimestamp(Binary value) {
    ByteBuffer bytes = value.toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    long nanos = bytes.getLong();
    LocalDate day = LocalDate.EPOCH.with(JulianFields.JULIAN_DAY, bytes.getInt());
    return day.atStartOfDay().plusNanos(nanos).toInstant(ZoneOffset.UTC).toString();
  }
}
