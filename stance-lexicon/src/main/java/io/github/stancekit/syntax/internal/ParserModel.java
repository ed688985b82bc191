package io.github.stancekit.syntax.internal;

import static io.github.stancekit.syntax.internal.HashedWords.NONE;
import static io.github.stancekit.syntax.internal.HashedWords.PAD;

import io.github.stancekit.internal.files.ClassPath;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The tagger, parser and arc labeler together. Immutable, so safe to share between threads. */
public final class ParserModel {
  private static final int WIDTH = 8;
  private static final float WINDOW = 250;

  private final Tagger tagger;
  private final PackedWeights transitions;
  private final List<String> relations;
  private final PackedWeights arcs;

  /** One sentence's analysis. Heads count from 0, and the root's is -1. */
  public record Parse(
      List<String> universalTags, List<String> tags, List<Integer> heads, List<String> relations) {}

  ParserModel(
      Tagger tagger, PackedWeights transitions, List<String> relations, PackedWeights arcs) {
    this.tagger = tagger;
    this.transitions = transitions;
    this.relations = relations.stream().map(String::intern).toList();
    this.arcs = arcs;
  }

  /** The weights in this jar, read on first use. */
  public static ParserModel english() {
    return Bundled.MODEL;
  }

  private static final class Bundled {
    static final ParserModel MODEL =
        ClassPath.bundled(
            ParserModel.class.getResourceAsStream("english-ewt.bin.gz"),
            "stance-lexicon",
            ParserModel::read);
  }

  /** Tags and parses one sentence of at least one word, in time linear in its length. */
  public Parse parse(List<String> forms) {
    HashedWords words = new HashedWords(forms);
    tagger.tag(words);
    new NewsTags(tagger, words).correct();
    int[] heads = new Beam(words, transitions, WIDTH, WINDOW).finish().heads(words);
    ArcLabeler labeler = new ArcLabeler(words, heads);
    HashedFeatures features = new HashedFeatures();
    float[] scores = new float[relations.size()];
    int[] chosen = new int[heads.length];
    Parse parse =
        new Parse(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (int i = PAD; i < words.end(); i++) {
      if (heads[i] != NONE) {
        labeler.describe(i, chosen, features);
        arcs.score(features, scores);
        chosen[i] = ClassScorer.best(scores) + 1;
      }
      parse.universalTags.add(tagger.universal(words.tag[i]));
      parse.tags.add(tagger.penn(words.tag[i]));
      parse.relations.add(heads[i] == NONE ? "root" : relations.get(chosen[i] - 1));
      parse.heads.add(heads[i] == NONE ? -1 : heads[i] - PAD);
    }
    return parse;
  }

  void write(OutputStream target) throws IOException {
    try (var out = new DataOutputStream(new BufferedOutputStream(new GZIPOutputStream(target)))) {
      out.writeUTF(String.join(" ", tagger.classes));
      tagger.forward.write(out);
      tagger.backward.write(out);
      transitions.write(out);
      out.writeUTF(String.join(" ", relations));
      arcs.write(out);
    }
  }

  public static ParserModel read(InputStream source) throws IOException {
    try (var in = new DataInputStream(new GZIPInputStream(source, 1 << 16))) {
      Tagger tagger =
          new Tagger(
              List.of(in.readUTF().split(" ")), PackedWeights.read(in), PackedWeights.read(in));
      return new ParserModel(
          tagger, PackedWeights.read(in), List.of(in.readUTF().split(" ")), PackedWeights.read(in));
    }
  }
}
