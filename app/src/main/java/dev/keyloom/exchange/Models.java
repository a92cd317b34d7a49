package dev.keyloom.exchange;

import static java.util.stream.Collectors.joining;

import dev.keyloom.exchange.report.Report;
import dev.keyloom.exchange.workbench.WorkbenchImport;
import dev.keyloom.model.Model;
import dev.keyloom.model.file.Disk;
import dev.keyloom.model.file.FileException;
import dev.keyloom.model.file.JsonAt;
import dev.keyloom.model.file.JsonFile;
import dev.keyloom.model.file.ModelReader;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Opens anything that can stand for a model. The kind of a file is recognised from its content. */
public final class Models {
    private Models() {}

    /** A file's path, or a sample's reference. */
    public static Opened open(String reference) {
        if (!reference.startsWith(BundledSample.PREFIX)) {
            try {
                return open(Path.of(reference));
            } catch (InvalidPathException failure) {
                throw new FileException(reference, "is not a file name: " + failure.getReason());
            }
        }
        byte[] content = Arrays.stream(BundledSample.values())
                .filter(sample -> sample.reference().equals(reference))
                .findFirst()
                .orElseThrow(() -> new FileException(
                        reference,
                        "there is no such sample; there is "
                                + Arrays.stream(BundledSample.values())
                                        .map(BundledSample::reference)
                                        .collect(joining(", "))))
                .content();
        return Opened.unsaved(
                ModelReader.read(JsonFile.parse(reference, content).root()));
    }

    public static Opened open(Path file) {
        byte[] content = Disk.read(file);
        JsonAt root = JsonFile.parse(file.toString(), content).root();
        if (ModelReader.recognises(root)) {
            return new Opened(ModelReader.read(root), Origin.ModelFile.holding(file, content), List.of());
        }
        if (WorkbenchImport.recognises(root)) {
            var report = new Report();
            Model model = WorkbenchImport.read(root, report);
            var origin = new Origin.Imported(file.toAbsolutePath().normalize(), ExportFormat.WORKBENCH.label());
            return new Opened(model, origin, report.notes());
        }
        throw root.error("this is neither a Keyloom model, which has a \"keyloom\" member,"
                + " nor a NoSQL Workbench model, which has \"ModelName\" and \"DataModel\"");
    }
}
