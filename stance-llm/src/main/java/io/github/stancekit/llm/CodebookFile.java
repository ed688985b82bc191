package io.github.stancekit.llm;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Label;
import io.github.stancekit.Polarity;
import io.github.stancekit.internal.text.Texts;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * Reads a codebook. It walks YAML's nodes and builds no objects from them, so that a label such as
 * "no" or "01" stays as typed and each complaint has a line.
 */
final class CodebookFile {
  private static final int MOST_BYTES = 1 << 20;

  private final Path file;
  private final int[] source;
  private final Codebook.Builder codebook = Codebook.builder();
  private final List<Runnable> examples = new ArrayList<>();

  /** The line of the node read last. */
  private int line = 1;

  private CodebookFile(Path file, String source) {
    this.file = file;
    this.source = source.codePoints().toArray();
  }

  static Codebook read(Path file) {
    String text = content(file);
    if (Texts.isBlank(text)) {
      throw new BadInputException(file + " is empty; write the codebook in it");
    }
    if (file.toString().matches("(?i).*\\.(txt|md)")) {
      return Codebook.builder().instructions(text).build();
    }
    // JSON may be indented with tabs, which YAML forbids, and has none inside its strings.
    String yaml = text.stripLeading().startsWith("{") ? text.replace('\t', ' ') : text;
    return new CodebookFile(file, yaml).parse(yaml);
  }

  private static String content(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MOST_BYTES);
      if (bytes.length == MOST_BYTES) {
        throw new IOException("it is past the limit of 1 MB for a codebook");
      }
      return IOUtils.toString(new UnicodeReader(new ByteArrayInputStream(bytes)))
          .replaceAll("\r\n?", "\n");
    } catch (NoSuchFileException e) {
      throw new BadInputException("there is no file " + file + "; check the codebook's path", e);
    } catch (CharacterCodingException e) {
      throw new BadInputException(file + " is not UTF-8 text; save the codebook as that", e);
    } catch (IOException e) {
      throw new BadInputException("cannot read " + file + ": " + e.getMessage(), e);
    }
  }

  private Codebook parse(String yaml) {
    try {
      Node root = new Yaml().compose(new StringReader(yaml));
      if (!(root instanceof MappingNode)) {
        throw new BadInputException(
            "a codebook has the fields instructions, labels, rules and examples; end the file's name with .txt if it is plain prose");
      }
      Map<String, Node> fields = fields(root, "instructions", "labels", "rules", "examples");
      codebook.instructions(text(fields.get("instructions")));
      addLabels(fields.get("labels"));
      items(fields.get("rules")).forEach(rule -> codebook.rule(text(rule)));
      items(fields.get("examples")).forEach(this::addExample);
      examples.forEach(Runnable::run);
      at(fields.getOrDefault("labels", root));
      return codebook.build();
    } catch (MarkedYAMLException e) {
      throw new BadInputException(
          file
              + ", line "
              + (e.getProblemMark().getLine() + 1)
              + ": "
              + e.getProblem()
              + "; indent with spaces, and put quotation marks round a text that has a colon or starts with a sign",
          e);
    } catch (YAMLException e) {
      throw new BadInputException(file + " is not valid YAML or JSON: " + e.getMessage(), e);
    } catch (BadInputException e) {
      throw new BadInputException(file + ", line " + line + ": " + e.getMessage(), e);
    }
  }

  /** Takes a mapping from names, or a list of names or of mappings that hold theirs. */
  private void addLabels(@Nullable Node labels) {
    if (labels instanceof MappingNode byName) {
      byName.getValue().forEach(entry -> addLabel(text(entry.getKeyNode()), entry.getValueNode()));
      return;
    }
    for (Node item : items(labels)) {
      if (item instanceof ScalarNode) {
        addLabel(text(item), null);
      } else if (item instanceof MappingNode one && one.getValue().size() == 1 && !hasName(one)) {
        addLabels(one);
      } else {
        addLabel("", item);
      }
    }
  }

  private boolean hasName(MappingNode label) {
    return text(label.getValue().get(0).getKeyNode()).equalsIgnoreCase("name");
  }

  private void addLabel(String key, @Nullable Node body) {
    Map<String, Node> fields =
        body instanceof MappingNode
            ? fields(body, "name", "polarity", "definition", "examples")
            : body == null ? Map.of() : Map.of("definition", body);
    String name = key.isEmpty() ? text(fields.get("name")) : key;
    String side = text(fields.get("polarity"));
    Polarity polarity =
        Polarity.ofWord(side.isEmpty() ? name : side)
            .orElseThrow(
                () ->
                    new BadInputException(
                        "the polarity of the label "
                            + Texts.quote(name)
                            + " is unknown; give it \"polarity: favor\", against or none"));
    codebook.label(Label.of(name, polarity), text(fields.get("definition")));
    for (Node example : items(fields.get("examples"))) {
      examples.add(() -> codebook.example(text(example), name));
    }
  }

  private void addExample(Node example) {
    Map<String, Node> fields = fields(example, "text", "target", "label");
    codebook.example(
        text(fields.get("text")), text(fields.get("target")), text(fields.get("label")));
  }

  /** A misspelt field would otherwise be dropped from the instructions without a word. */
  private Map<String, Node> fields(Node node, String... known) {
    at(node);
    String expected = String.join(", ", known);
    if (!(node instanceof MappingNode mapping)) {
      throw new BadInputException("expected the fields " + expected + " here");
    }
    Map<String, Node> fields = new HashMap<>();
    for (NodeTuple field : mapping.getValue()) {
      String typed = text(field.getKeyNode());
      String name =
          Texts.key(typed)
              .replaceFirst(
                  "^description$", known[0].equals("name") ? "definition" : "instructions");
      if (!List.of(known).contains(name)) {
        throw new BadInputException(
            "the field "
                + Texts.quote(typed)
                + " is unknown here; use "
                + expected
                + (name.matches("topic|claim|frame|target")
                    ? ", and give the target with the texts"
                    : ""));
      }
      if (fields.put(name, field.getValueNode()) != null) {
        throw new BadInputException("the field " + Texts.quote(typed) + " is given twice");
      }
    }
    return fields;
  }

  /** Takes a list, or one item in place of a list. */
  private static List<Node> items(@Nullable Node node) {
    return node instanceof SequenceNode list
        ? list.getValue()
        : node == null || node.getTag().equals(Tag.NULL) ? List.of() : List.of(node);
  }

  private String text(@Nullable Node node) {
    if (node == null) {
      return "";
    }
    at(node);
    // YAML reads "- Note: be strict" as a mapping, where its writer meant a sentence.
    if (node instanceof MappingNode pair
        && pair.getValue().size() == 1
        && pair.getValue().get(0).getValueNode() instanceof ScalarNode rest) {
      return text(pair.getValue().get(0).getKeyNode()) + ": " + text(rest);
    }
    if (!(node instanceof ScalarNode scalar)) {
      throw new BadInputException("expected a text here; put quotation marks round it");
    }
    int next = scalar.getEndMark().getIndex();
    while (next < source.length && source[next] == ' ') {
      next++;
    }
    if (scalar.isPlain()
        && next + 1 < source.length
        && source[next] == '#'
        && Character.isLetterOrDigit(source[next + 1])) {
      throw new BadInputException(
          "the hashtag would be dropped as a comment; put quotation marks round the text");
    }
    return node.getTag().equals(Tag.NULL) ? "" : Texts.strip(scalar.getValue());
  }

  private void at(Node node) {
    line = node.getStartMark().getLine() + 1;
  }
}
