import { badValue } from "../geometry/limits.js";
import { type Fields, isData, parseNumber } from "./fields.js";
import { resolvePath } from "./files.js";
import type { Properties, PropertyValue } from "./types.js";

const ORDINARY_FIELD = { writable: true, enumerable: true, configurable: true };

/** Tiled 1.9 wrote `class` where the versions before and after it write `type`. */
export function classOf(record: Fields): string {
  return record.text("class") || record.text("type");
}

function propertiesOf(record: Fields): Fields[] {
  const { properties } = record.data;
  if (!isData(properties)) return record.children("properties", "property");
  // Before Tiled 1.2, JSON held them by name.
  return Object.entries(properties).map(([name, value]) => record.child("property", { name, value }));
}

/** Reads custom properties. A map stores only the values that differ from their class's, which the project holds. */
export class PropertyReader {
  private readonly members = new Map<string, Fields[]>();

  constructor(project?: Fields) {
    for (const type of project?.children("propertyTypes", "class") ?? []) {
      this.members.set(type.text("name"), type.children("members", "member"));
    }
  }

  /** The properties of something of this class. Each record overrides those before it. */
  read(className: string, ...records: (Fields | undefined)[]): Properties {
    const members = this.members.get(className);
    const values: Record<string, PropertyValue> = {};
    for (const record of records) {
      if (!record) continue;
      for (const property of propertiesOf(record)) {
        const name = property.text("name");
        // A member's defaults depend on the class that holds it, so that class fills them in.
        const isMember = members?.some((member) => member.text("name") === name) ?? false;
        // Assigning to this name would otherwise change the prototype.
        if (name === "__proto__") Object.defineProperty(values, name, ORDINARY_FIELD);
        values[name] = this.valueOf(property, isMember);
      }
    }
    return members ? this.withDefaults(className, [values]) : values;
  }

  /** Lays sets of values, each over the last, on the defaults of a class. */
  private withDefaults(className: string, sets: Properties[]): Properties {
    const values = Object.fromEntries(sets.flatMap(Object.entries));
    const members = this.members.get(className)?.map((member) => {
      const name = member.text("name");
      if (member.text("type") !== "class")
        return [name, Object.hasOwn(values, name) ? values[name] : this.valueOf(member, false)];
      const inner = [member.data.value, ...sets.map((set) => set[name])].filter(isData) as Properties[];
      return [name, this.withDefaults(member.text("propertyType"), inner)];
    });
    return members ? { ...values, ...Object.fromEntries(members) } : values;
  }

  /** A `bare` value gets no defaults. */
  private valueOf(property: Fields, bare: boolean): PropertyValue {
    const { value } = property.data;
    switch (property.text("type")) {
      case "int":
      case "float":
      case "object": {
        const number = parseNumber(value || 0);
        if (typeof number !== "number") throw badValue("value", property.place, value, "a number");
        return number;
      }
      case "bool":
        return value !== "" && property.flag("value", false);
      case "file":
        return property.file && value ? resolvePath(property.file, property.text("value")) : property.text("value");
      case "class": {
        const members = propertiesOf(property).map((member) => [member.text("name"), this.valueOf(member, true)]);
        const written = isData(value) ? value : Object.fromEntries(members);
        return bare ? written : this.withDefaults(property.text("propertytype"), [written]);
      }
      case "list":
        return property.children("value", "item").map((item) => this.valueOf(item, false));
      default:
        return (value ?? "") as PropertyValue;
    }
  }
}
