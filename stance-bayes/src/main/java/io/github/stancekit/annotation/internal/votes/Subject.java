package io.github.stancekit.annotation.internal.votes;

/**
 * What an item is about.
 *
 * @param id its text's id, which several targets may share
 * @param target its target, or "" if the votes name none
 */
public record Subject(String id, String target) {}
