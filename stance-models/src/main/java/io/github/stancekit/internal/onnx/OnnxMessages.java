package io.github.stancekit.internal.onnx;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The messages of {@code onnx.proto} that a graph is made of, with their fields' numbers. */
final class OnnxMessages {
  static final String MICROSOFT = "com.microsoft";

  /** The values of {@code TensorProto.DataType}. */
  enum DataType {
    FLOAT(1),
    UINT8(2),
    INT8(3),
    INT32(6),
    INT64(7),
    FLOAT16(10);

    final int number;

    DataType(int number) {
      this.number = number;
    }
  }

  /** The lists in a {@code GraphProto}. */
  static final int NODE = 1;

  static final int INITIALIZER = 5;
  static final int INPUT = 11;
  static final int OUTPUT = 12;

  /** The lists of values in a {@code TensorProto}. */
  static final int FLOAT_DATA = 4;

  static final int INT32_DATA = 5;
  static final int INT64_DATA = 7;

  private OnnxMessages() {}

  /** A {@code ModelProto}: IR version, producer, graph and operator sets. */
  static Proto model(Proto graph) {
    return new Proto()
        .integers(1, 8)
        .texts(2, "stancekit")
        .message(7, graph.texts(2, "stancekit"))
        .message(8, new Proto().texts(1, "").integers(2, 17))
        .message(8, new Proto().texts(1, MICROSOFT).integers(2, 1));
  }

  /** A {@code ValueInfoProto} for a tensor. With no names of sizes, its shape is left open. */
  static Proto value(String name, DataType type, String... sizes) {
    Proto tensor = new Proto().integers(1, type.number);
    if (sizes.length > 0) {
      Proto shape = new Proto();
      for (String size : sizes) {
        shape.message(1, new Proto().texts(2, size));
      }
      tensor.message(2, shape);
    }
    return new Proto().texts(1, name).message(2, new Proto().message(1, tensor));
  }

  /** A {@code NodeProto}. An attribute is a float, an integer or a list of integers. */
  static Proto node(
      String domain, String type, Map<String, Object> attributes, String[] inputs, String output) {
    Proto node = new Proto().texts(1, inputs).texts(2, output).texts(4, type).texts(7, domain);
    new TreeMap<>(attributes).forEach((name, value) -> node.message(5, attribute(name, value)));
    return node;
  }

  /** An {@code AttributeProto}, whose field 20 says which of the others holds the value. */
  private static Proto attribute(String name, Object value) {
    Proto attribute = new Proto().texts(1, name);
    if (value instanceof Float number) {
      return attribute.real(2, number).integers(20, 1);
    }
    if (value instanceof Integer number) {
      return attribute.integers(3, number).integers(20, 2);
    }
    ((List<?>) value).forEach(item -> attribute.integers(8, (Integer) item));
    return attribute.integers(20, 7);
  }

  /** A {@code TensorProto} that has no values yet. */
  static Proto tensor(String name, DataType type, long... shape) {
    return new Proto().integers(1, shape).integers(2, type.number).texts(8, name);
  }

  /** Says that a tensor's values are in a file beside the graph. */
  static Proto external(Proto tensor, String file, long offset, long length) {
    return tensor
        .message(13, new Proto().texts(1, "location").texts(2, file))
        .message(13, new Proto().texts(1, "offset").texts(2, Long.toString(offset)))
        .message(13, new Proto().texts(1, "length").texts(2, Long.toString(length)))
        .integers(14, 1);
  }
}
