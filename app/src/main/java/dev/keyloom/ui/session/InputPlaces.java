package dev.keyloom.ui.session;

import dev.keyloom.forecast.shape.Inputs;
import dev.keyloom.model.Model;
import dev.keyloom.model.entity.Entity;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Where an input that the forecast lacks is declared. */
public final class InputPlaces {
    private InputPlaces() {}

    public static Optional<Address> of(String input, Model model) {
        var places = new HashMap<String, Address>(Map.of(Inputs.HORIZON, new Address.WholeModel()));
        for (Entity entity : model.entities()) {
            places.put(Inputs.countOf(entity.name()), new Address.OfEntity(entity.name()));
            places.put(Inputs.sizeOf(entity.name()), new Address.OfEntity(entity.name()));
            entity.attributes()
                    .forEach(attribute -> places.put(
                            Inputs.valuesOf(entity.name(), attribute.name()),
                            new Address.OfAttribute(entity.name(), attribute.name())));
        }
        return Optional.ofNullable(places.get(input));
    }
}
