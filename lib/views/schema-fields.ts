import * as z from 'zod';

/** One property of an object schema, as plain data that a server component can hand to `SchemaForm`. */
export interface SchemaField {
  name: string;
  /** The schema's `title`, or its description, or its name in words. */
  label: string;
  hint?: string;
  type: 'integer' | 'number' | 'boolean' | 'choice' | 'text' | 'list' | 'group';
  required: boolean;
  default?: unknown;
  min?: number;
  max?: number;
  choices?: string[];
  /** Marked `writeOnly`: the server never shows it again. */
  isSecret?: boolean;
  isPassword?: boolean;
  /** Of a group. */
  fields?: SchemaField[];
}

type JsonSchema = z.core.JSONSchema.JSONSchema;

function inWords(name: string): string {
  const words = name.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function typeOf({ type, enum: choices, items, properties }: JsonSchema): SchemaField['type'] | undefined {
  if (choices) return 'choice';
  if (type === 'integer' || type === 'number' || type === 'boolean') return type;
  if (type === 'string') return 'text';
  if (type === 'array') return (items as JsonSchema | undefined)?.type === 'string' ? 'list' : undefined;
  return properties ? 'group' : undefined;
}

/** zod states the limits of a safe integer on every integer. */
const stated = (limit: number | undefined): number | undefined =>
  Math.abs(limit ?? 0) < Number.MAX_SAFE_INTEGER ? limit : undefined;

function propertiesOf({ properties = {}, required = [] }: JsonSchema): SchemaField[] {
  return Object.entries(properties as Record<string, JsonSchema>).flatMap(([name, property]) => {
    const type = typeOf(property);
    if (!type) return [];
    const { title, description, minimum, maximum } = property;
    return {
      name,
      label: title ?? description ?? inWords(name),
      hint: title && description,
      type,
      required: required.includes(name),
      default: property.default,
      min: stated(minimum),
      max: stated(maximum),
      choices: property.enum?.map(String),
      isSecret: property.writeOnly,
      isPassword: property.format === 'password' || undefined,
      fields: type === 'group' ? propertiesOf(property) : undefined,
    };
  });
}

/** Numbers, booleans, enums, strings, lists of strings and objects of these. Any other property is left out. */
export function fieldsOf(schema: z.ZodObject): SchemaField[] {
  return propertiesOf(z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }));
}

/** A form field that holds JSON, as `SchemaForm` submits it. */
export function jsonField<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema>> {
  return z.preprocess((text, check) => {
    try {
      return JSON.parse(String(text));
    } catch {
      check.addIssue({ code: 'custom', message: 'This is not JSON.' });
      return z.NEVER;
    }
  }, schema);
}
