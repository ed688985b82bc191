package io.github.stancekit.internal.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.CountingInputStream;
import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.text.Texts;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Finds the files beside an ONNX graph that hold its tensors, as those of any export past 2 GB do.
 * The graph is skimmed and not parsed, as one that holds its own tensors may not fit the heap.
 */
final class ExternalData {
  /** A relative path, none of whose steps goes up. */
  private static final Pattern INSIDE =
      Pattern.compile("(?!(.*/)?\\.\\.(/|$))[^/\\\\:\\p{Cc}][^\\\\:\\p{Cc}]*");

  private static final int LONGEST_ENTRY = 4096;
  private static final int DEEPEST = 100;

  /** The wire types of Protocol Buffers, less the groups, which ONNX does not have. */
  private static final int VARINT = 0;

  private static final int FIXED_64 = 1;
  private static final int DELIMITED = 2;
  private static final int FIXED_32 = 5;

  /** The fields of an entry. */
  private static final int KEY = 1;

  private static final int VALUE = 2;

  /** The messages of {@code onnx.proto} on the way to a tensor's {@code external_data}. */
  private enum Message {
    MODEL,
    FUNCTION,
    GRAPH,
    NODE,
    ATTRIBUTE,
    SPARSE_TENSOR,
    TENSOR,
    ENTRY
  }

  /** For each message, the numbers of the fields that hold another. */
  private static final Map<Message, Map<Integer, Message>> FIELDS =
      Map.of(
          Message.MODEL, Map.of(7, Message.GRAPH, 25, Message.FUNCTION),
          Message.FUNCTION, Map.of(7, Message.NODE, 11, Message.ATTRIBUTE),
          Message.GRAPH, Map.of(1, Message.NODE, 5, Message.TENSOR, 15, Message.SPARSE_TENSOR),
          Message.NODE, Map.of(5, Message.ATTRIBUTE),
          Message.ATTRIBUTE,
              Map.of(
                  5,
                  Message.TENSOR,
                  6,
                  Message.GRAPH,
                  10,
                  Message.TENSOR,
                  11,
                  Message.GRAPH,
                  22,
                  Message.SPARSE_TENSOR,
                  23,
                  Message.SPARSE_TENSOR),
          Message.SPARSE_TENSOR, Map.of(1, Message.TENSOR, 2, Message.TENSOR),
          Message.TENSOR, Map.of(13, Message.ENTRY));

  private ExternalData() {}

  /** Returns the files' paths from the graph's folder, sorted. */
  static List<String> of(Path graph) {
    Set<String> files = new TreeSet<>();
    try (CountingInputStream in =
        new CountingInputStream(new BufferedInputStream(Files.newInputStream(graph)))) {
      skim(in, Files.size(graph), Message.MODEL, 0, files);
    } catch (IOException e) {
      throw new BadInputException(
          "cannot load the model "
              + graph
              + " (it is not a whole ONNX graph); delete it and fetch it again",
          e);
    }
    for (String file : files) {
      if (!INSIDE.matcher(file).matches()) {
        throw new BadInputException(
            graph
                + " keeps external data in "
                + Texts.quote(file)
                + ", outside its folder; export the model again");
      }
    }
    return List.copyOf(files);
  }

  /** Reads one message, which ends at the byte {@code end}. */
  private static void skim(
      CountingInputStream in, long end, Message message, int depth, Set<String> files)
      throws IOException {
    if (depth > DEEPEST) {
      throw new IOException("its graphs nest too deeply");
    }
    Map<Integer, Message> fields = FIELDS.getOrDefault(message, Map.of());
    Map<Integer, String> entry = new HashMap<>();
    while (in.getCount() < end) {
      int tag = (int) varint(in);
      int field = tag >>> 3;
      long length = lengthOfValue(in, tag & 7);
      if (field == 0 || length < 0 || length > end - in.getCount()) {
        throw new IOException("a field does not fit its message");
      }
      Message inner = fields.get(field);
      if ((tag & 7) == DELIMITED && inner != null) {
        skim(in, in.getCount() + length, inner, depth + 1, files);
      } else if ((tag & 7) == DELIMITED && message == Message.ENTRY && field <= VALUE) {
        if (length > LONGEST_ENTRY) {
          throw new IOException("the name of a tensor's file is too long");
        }
        entry.put(field, new String(in.readNBytes((int) length), UTF_8));
      } else {
        in.skipNBytes(length);
      }
    }
    if ("location".equals(entry.get(KEY))) {
      files.add(entry.getOrDefault(VALUE, "").replaceFirst("^\\./", ""));
    }
  }

  /** Reads what comes before a field's bytes, and returns how many there are. */
  private static long lengthOfValue(InputStream in, int wireType) throws IOException {
    return switch (wireType) {
      case VARINT -> {
        varint(in);
        yield 0;
      }
      case FIXED_64 -> Long.BYTES;
      case DELIMITED -> varint(in);
      case FIXED_32 -> Integer.BYTES;
      default -> throw new IOException("ONNX has no such field");
    };
  }

  private static long varint(InputStream in) throws IOException {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException();
      }
      value |= (next & 0x7FL) << shift;
      if (next < 0x80) {
        return value;
      }
    }
    throw new IOException("a number is too long");
  }
}
