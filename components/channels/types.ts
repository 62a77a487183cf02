import type { ChannelListing } from '@/lib/channels/list-channels';
import type { SavedChannel } from '@/lib/channels/save-channel';
import type { Settings } from '@/lib/channels/settings';
import type { FormResult } from '@/lib/views/form';
import type { SchemaField } from '@/lib/views/schema-fields';

export type SaveChannel = (form: FormData) => Promise<FormResult<SavedChannel | undefined>>;

export interface KindView {
  id: string;
  title: string;
  summary: string;
  fields: SchemaField[];
}

export interface ChannelView extends ChannelListing {
  /** Without secrets and URLs. */
  settings: Settings;
}
