package io.github.stancekit.syntax;

import io.github.stancekit.syntax.internal.Lemmas;
import org.jspecify.annotations.Nullable;

/** A word or punctuation mark, with its tags and its place in the dependency tree. */
public final class Token {
  /** The {@link #head()} of a sentence's root. */
  public static final int NO_HEAD = -1;

  private final String form;
  private final int start;
  private final String universalTag;
  private final String pennTag;
  private final int head;
  private final String relation;
  private final @Nullable String lemma;

  private Token(Builder builder) {
    form = builder.form;
    start = builder.start;
    universalTag = builder.universalTag;
    pennTag = builder.pennTag;
    head = builder.head;
    relation = builder.relation;
    lemma = builder.lemma;
  }

  /**
   * Starts a token that reads {@code form} and begins at the offset {@code start} in its document.
   */
  public static Builder builder(String form, int start) {
    return new Builder(form, start);
  }

  /** The token as written. */
  public String form() {
    return form;
  }

  /** The UTF-16 offset in its document at which the token begins. */
  public int start() {
    return start;
  }

  /** The offset just past the token. */
  public int end() {
    return start + form.length();
  }

  /** The dictionary form. Unless the parser gave one, OpenNLP finds it on request. */
  public String lemma() {
    return lemma != null ? lemma : Lemmas.of(form, universalTag);
  }

  /** The universal part of speech, such as {@code VERB}. */
  public String universalTag() {
    return universalTag;
  }

  /** The Penn Treebank tag, such as {@code VBD}, or an empty string. */
  public String pennTag() {
    return pennTag;
  }

  /** The index in the sentence, from 0, of the token that this one depends on. */
  public int head() {
    return head;
  }

  /** The Universal Dependencies relation to the head, such as {@code ccomp}. */
  public String relation() {
    return relation;
  }

  @Override
  public String toString() {
    return form + "/" + universalTag + "/" + relation + "/" + head;
  }

  /** Collects a token's analysis. */
  public static final class Builder {
    private final String form;
    private final int start;
    private String universalTag = "X";
    private String pennTag = "";
    private int head = NO_HEAD;
    private String relation = "root";
    private @Nullable String lemma;

    private Builder(String form, int start) {
      this.form = form;
      this.start = start;
    }

    /** Sets the universal and the Penn Treebank tag. The second may be empty. */
    public Builder tags(String universalTag, String pennTag) {
      this.universalTag = universalTag;
      this.pennTag = pennTag;
      return this;
    }

    /** Sets the head's index in the sentence, from 0, and the relation to it. */
    public Builder head(int head, String relation) {
      this.head = head;
      this.relation = relation;
      return this;
    }

    /** Sets the dictionary form. */
    public Builder lemma(String lemma) {
      this.lemma = lemma;
      return this;
    }

    /** The token. */
    public Token build() {
      return new Token(this);
    }
  }
}
