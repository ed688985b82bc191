package io.github.stancekit.syntax.internal;

import io.github.stancekit.Span;
import io.github.stancekit.internal.english.SentenceCues;
import io.github.stancekit.internal.english.WordList;
import io.github.stancekit.internal.files.ClassPath;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import opennlp.tools.sentdetect.SentenceDetectorME;
import opennlp.tools.sentdetect.SentenceModel;

/**
 * Finds paragraphs, sentences and tokens. Rules settle the clear sentence ends and the titles that
 * news is full of; OpenNLP's detector decides the rest.
 *
 * <p>These rules are part of the bundled weights' format, as the parser learned such tokens and the
 * attribution model such sentences; all other code splits text with core's {@code Sentences}.
 */
public final class ParserInput {
  /** A longer run without a sentence end is a list or a table, and is parsed in pieces. */
  private static final int MAX_SENTENCE_TOKENS = 250;

  private static final int CONTEXT = 40;
  private static final Pattern LINE_BREAK = Pattern.compile("\\R");
  private static final Pattern EMPTY_LINE = Pattern.compile("(?>\\R)\\h*+\\R");
  private static final Pattern BREAK_IN_SENTENCE = Pattern.compile("[\\p{L},] ?\\r?\\n\\p{Ll}");

  /**
   * "DOVER:", "DOVER, Del. —" or "Dover, May 4 (AP) -": a place in capitals, or any before an
   * agency.
   */
  private static final Pattern DATELINE =
      Pattern.compile(
          "(?:\\p{Lu}[\\p{Lu}.'’/ -]{2,30}(?:,[\\p{L}\\d. ]{2,25}){0,2}(?=\\h*+[—–:]|\\h*+--|\\h-\\h)"
              + "|(?:\\p{Lu}[\\p{L}\\d.,'’/ -]{2,50})?\\(\\p{Lu}[\\p{L}./ ]{1,25}\\)(?!\\h*+:))"
              + "\\h*+[—–:-]{1,2}+(?=\\h*+[\\p{Lu}\\d\"“‘'])");

  private static final SentenceModel MODEL =
      ClassPath.bundled(
          ParserInput.class
              .getClassLoader()
              .getResourceAsStream("opennlp-en-ud-ewt-sentence-1.3-2.5.4.bin"),
          "opennlp-models-sentdetect-en 1.3.0",
          SentenceModel::new);

  private final String text;
  private final SentenceDetectorME detector = new SentenceDetectorME(MODEL);

  private ParserInput(String text) {
    this.text = text;
  }

  /** The tokens of each sentence of each paragraph. */
  public static List<List<List<Span>>> paragraphs(String text) {
    ParserInput input = new ParserInput(text);
    List<List<List<Span>>> paragraphs = new ArrayList<>();
    Matcher breaks = (isHardWrapped(text) ? EMPTY_LINE : LINE_BREAK).matcher(text);
    for (int start = 0; start < text.length(); ) {
      boolean more = breaks.find();
      List<Span> tokens =
          TreebankTokenizer.tokenize(text, start, more ? breaks.start() : text.length());
      if (!tokens.isEmpty()) {
        paragraphs.add(input.sentences(tokens));
      }
      start = more ? breaks.end() : text.length();
    }
    return paragraphs;
  }

  /** Text from a PDF or a mail breaks its lines inside sentences. */
  private static boolean isHardWrapped(String text) {
    long lines = 0;
    long broken = 0;
    Matcher inSentence = BREAK_IN_SENTENCE.matcher(text);
    for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
      lines++;
      broken +=
          inSentence.region(Math.max(0, at - 3), Math.min(text.length(), at + 2)).find() ? 1 : 0;
    }
    return broken * 10 > lines;
  }

  private List<List<Span>> sentences(List<Span> tokens) {
    List<List<Span>> sentences = new ArrayList<>();
    int start = datelineEnd(tokens);
    if (start > 0) {
      sentences.add(tokens.subList(0, start));
    }
    for (int i = start; i < tokens.size() - 1; i++) {
      Span mark = tokens.get(i);
      boolean ends = SentenceCues.isStop(text.charAt(mark.end() - 1));
      if (ends) {
        while (i + 1 < tokens.size() && closes(tokens, i + 1)) {
          i++;
        }
        ends = i + 1 < tokens.size() && endsSentence(mark, tokens, i + 1);
      }
      if ((ends || i + 1 - start >= MAX_SENTENCE_TOKENS) && i + 1 < tokens.size()) {
        sentences.add(tokens.subList(start, i + 1));
        start = i + 1;
      }
    }
    sentences.add(tokens.subList(start, tokens.size()));
    return sentences;
  }

  /** How many tokens a dateline takes. Left in its sentence, it would be parsed as the subject. */
  private int datelineEnd(List<Span> tokens) {
    int end = tokens.get(tokens.size() - 1).start();
    Matcher dateline = DATELINE.matcher(text).region(tokens.get(0).start(), end);
    int count = 0;
    if (dateline.lookingAt()) {
      while (tokens.get(count).start() < dateline.end()) {
        count++;
      }
    }
    return count;
  }

  /** Whether token {@code i} is a closing mark that stays with the sentence before it. */
  private boolean closes(List<Span> tokens, int i) {
    Span token = tokens.get(i);
    char c = text.charAt(token.start());
    boolean spaceAfter =
        token.end() == text.length() || TreebankTokenizer.isSpace(text.charAt(token.end()));
    return token.start() == tokens.get(i - 1).end()
        ? "\"'”’“‘»«›‹」』)]!?".indexOf(c) >= 0
        : spaceAfter && "\"'”’»".indexOf(c) >= 0;
  }

  private boolean endsSentence(Span mark, List<Span> tokens, int next) {
    String form = mark.text();
    Span following = tokens.get(next);
    char first = text.charAt(following.start());
    boolean closed = !tokens.get(next - 1).equals(mark);
    if (",;:.".indexOf(first) >= 0) {
      return false;
    }
    if (Character.isLetter(form.charAt(0))) {
      return closed
          ? !Character.isLowerCase(first)
          : (form.length() == 2 || !TreebankTokenizer.precedesName(form))
              && (WordList.SENTENCE_OPENER.has(following.text()) || first == '“');
    }
    if (Character.isLowerCase(first)) {
      return !closed && form.equals(".") && detected(mark);
    }
    return (form.length() == 1 && !form.equals("…")) || closed || detected(mark);
  }

  private boolean detected(Span mark) {
    // The detector's time grows with the square of a run of stops, so it sees only the run's end.
    int from = Math.max(0, Math.max(mark.start(), mark.end() - CONTEXT) - CONTEXT);
    String context = text.substring(from, Math.min(text.length(), mark.end() + CONTEXT));
    for (opennlp.tools.util.Span sentence : detector.sentPosDetect(context)) {
      if (from + sentence.getEnd() == mark.end()) {
        return true;
      }
    }
    return false;
  }
}
