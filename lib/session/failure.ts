export function readsAsFailure(text: string): boolean {
  return /^\s*(?:\w*(?:Error|Exception)\b|error\b|Traceback|\{\s*"error"\s*:\s*["{]|错误)/.test(text.slice(0, 200));
}
