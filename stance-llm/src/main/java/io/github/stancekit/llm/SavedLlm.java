package io.github.stancekit.llm;

import io.github.stancekit.BadInputException;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.StanceModel;
import io.github.stancekit.internal.text.Texts;
import io.github.stancekit.modelfile.ModelLoader;
import io.github.stancekit.modelfile.ModelReader;
import io.github.stancekit.modelfile.ModelWriter;
import java.util.List;
import java.util.stream.Stream;

/**
 * A language model's part of a model file: its name and its codebook. The file holds no address and
 * no key, so it cannot send texts anywhere by itself.
 */
final class SavedLlm {
  private static final String KIND = "llm";
  private static final String EFFORT = "effort";

  private SavedLlm() {}

  static void write(LlmSettings settings, ModelWriter out) {
    Codebook codebook = settings.codebook;
    out.kind(KIND, "io.github.stancekit:stance-llm")
        .setting("model", settings.modelName)
        .setting("quotes", settings.quotes)
        .strings("instructions", List.of(codebook.instructions))
        .strings("definitions", codebook.definitions)
        .strings("rules", codebook.rules)
        .strings(
            "examples",
            codebook.examples.stream()
                .flatMap(
                    example -> Stream.of(example.text(), example.target(), example.label().name()))
                .toList());
    if (!settings.effort.isEmpty()) {
      out.setting(EFFORT, settings.effort);
    }
  }

  private static StanceModel read(ModelReader in) {
    String name = in.setting("model");
    LlmSettings settings =
        in.context(LlmModel.Builder.class)
            .orElseThrow(
                () ->
                    new BadInputException(
                        "this model asks the language model "
                            + Texts.quote(name)
                            + "; name its endpoint (option endpoint URL), in Java by LlmModel.builder(url).load(file)"))
            .settings
            .copy();
    Codebook codebook = codebook(in);
    // A temperature or a threshold that was fitted to one coder does not hold for another.
    if (!settings.modelName.isEmpty() && !settings.modelName.equals(name)) {
      throw new BadInputException(
          "this model file was made for the language model "
              + Texts.quote(name)
              + ", not "
              + Texts.quote(settings.modelName)
              + "; leave the name out, or make the file again");
    }
    if (settings.codebookGiven && !settings.codebook.sha256().equals(codebook.sha256())) {
      throw new BadInputException(
          "this model file holds another codebook; leave yours out, or make the file again");
    }
    String effort = in.has(EFFORT) ? in.setting(EFFORT) : "";
    if (!settings.effort.isEmpty() && !settings.effort.equals(effort)) {
      throw new BadInputException(
          "this model file was made with another effort of thinking; leave yours out, or make the file again");
    }
    settings.effort = effort;
    settings.modelName = name;
    settings.codebook = codebook;
    settings.quotes |= Boolean.parseBoolean(in.setting("quotes"));
    return new LlmModel(settings);
  }

  private static Codebook codebook(ModelReader in) {
    Codebook.Builder codebook = Codebook.builder().instructions(in.strings("instructions").get(0));
    LabelScheme scheme = in.scheme();
    List<String> definitions = in.strings("definitions");
    for (int i = 0; i < scheme.size(); i++) {
      codebook.label(scheme.get(i), definitions.get(i));
    }
    in.strings("rules").forEach(codebook::rule);
    List<String> examples = in.strings("examples");
    for (int i = 0; i < examples.size(); i += 3) {
      codebook.example(examples.get(i), examples.get(i + 1), examples.get(i + 2));
    }
    return codebook.build();
  }

  /** Is made whenever any model file is opened, and so must load nothing of LangChain4j. */
  public static final class Loader implements ModelLoader {
    @Override
    public String kind() {
      return KIND;
    }

    @Override
    public StanceModel load(ModelReader in) {
      return read(in);
    }
  }
}
