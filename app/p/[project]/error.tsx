'use client';

// Repeated here so that it shows inside the shell.
export { default } from '@/app/error';
