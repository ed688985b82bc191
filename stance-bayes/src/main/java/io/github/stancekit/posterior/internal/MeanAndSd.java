package io.github.stancekit.posterior.internal;

/** The posterior of one item's or worker's parameter, of which there are too many to keep draws. */
public record MeanAndSd(double mean, double sd) {}
