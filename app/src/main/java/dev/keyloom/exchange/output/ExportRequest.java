package dev.keyloom.exchange.output;

import dev.keyloom.exchange.report.Report;
import dev.keyloom.model.Model;
import java.time.InstantSource;

/**
 * What a format is written from.
 *
 * @param name of the file or folder that was chosen
 * @param report for what the format cannot hold
 */
public record ExportRequest(Model model, String name, InstantSource clock, Report report) {}
