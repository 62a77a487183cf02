export { readSessions as default } from '@/lib/search/read-sessions';
