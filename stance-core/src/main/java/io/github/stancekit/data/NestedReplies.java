package io.github.stancekit.data;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.internal.files.Json;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** JSON rows, each followed by the replies that are nested in it, at any depth. */
final class NestedReplies implements RowSource {
  /** Other nested objects have a text too, such as a hashtag or a quoted post. */
  private static final Pattern REPLIES =
      Pattern.compile("(?i)(replies|comments|children|answers|responses)(\"\\s*:\\s*[\\[{]|$)");

  private final RowSource posts;
  private final String textColumn;
  private final Deque<Row> waiting = new ArrayDeque<>();
  private long index;

  private NestedReplies(RowSource posts, String textColumn) {
    this.posts = posts;
    this.textColumn = textColumn;
  }

  static RowSource of(RowSource posts, TableInput input) {
    return input.expects("text") ? new NestedReplies(posts, input.expected.get(0)) : posts;
  }

  @Override
  public List<String> columns() {
    return posts.columns();
  }

  @Override
  public @Nullable Row next() throws IOException {
    Row row = waiting.isEmpty() ? posts.next() : waiting.pop();
    if (row == null) {
      return null;
    }
    List<Row> replies = new ArrayList<>();
    for (int i = 0; i < row.columns().size(); i++) {
      String cell = row.at(i).text();
      if (!row.at(i).isString() && (cell.startsWith("[") || cell.startsWith("{"))) {
        boolean named = REPLIES.matcher(row.columns().get(i)).find();
        if (named || REPLIES.matcher(cell).find()) {
          collect(row.explain(() -> Json.parse(cell, "its replies")), named, row, replies);
        }
      }
    }
    for (int i = replies.size() - 1; i >= 0; i--) {
      waiting.push(replies.get(i));
    }
    return row.numbered(++index);
  }

  private void collect(JsonNode node, boolean named, Row post, List<Row> found) throws IOException {
    Row reply = named && node.isObject() ? asRow(node, post) : null;
    if (reply != null && reply.has(textColumn) && reply.isString(textColumn)) {
      found.add(reply);
    } else if (node.isArray()) {
      for (JsonNode item : node) {
        collect(item, named, post, found);
      }
    } else {
      for (Map.Entry<String, JsonNode> field : node.properties()) {
        collect(field.getValue(), named || REPLIES.matcher(field.getKey()).find(), post, found);
      }
    }
  }

  /** A reply has its post's id as its parent, and its post's target, unless it names its own. */
  private static Row asRow(JsonNode object, Row post) throws IOException {
    JsonFields fields = new JsonFields(post.header.source, post.header.wrapper);
    try (JsonParser parser = JsonFields.LENIENT.createParser(object.toString())) {
      parser.nextToken();
      fields.addAll(parser);
    }
    Row reply = fields.take(post.line()).from(post);
    reply.nested = true;
    Map<String, String> given = new HashMap<>();
    for (String name : List.of("parent", "target", "topic", "claim", "frame")) {
      if (!reply.has(name)) {
        post.find(name.equals("parent") ? "id" : name).ifPresent(value -> given.put(name, value));
      }
    }
    List<String> names =
        Stream.concat(reply.columns().stream(), given.keySet().stream().sorted()).toList();
    return reply.rearranged(reply.header.renamed(names, reply.header), given);
  }

  @Override
  public void close() throws IOException {
    posts.close();
  }
}
