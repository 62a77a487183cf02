import { stackSafe } from './stack-safe';

/**
 * Credentials that announce themselves. The pre-filter relies on each having an unbroken run of `MIN_KEY_RUN`
 * characters, at most `MAX_KEY_LEAD` characters from its start.
 */
const KEY_FORMATS: Record<string, RegExp> = {
  'aws-key': /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}/,
  'alibaba-key': /LTAI[A-Za-z0-9]{16,26}/,
  'tencent-key': /AKID[A-Za-z0-9]{32}/,
  'google-key': /AIza[\w-]{35}|GOCSPX-[\w-]{28}|ya29\.[\w-]{30,}/,
  'github-token': /gh[pousr]_[A-Za-z0-9]{30,255}|github_pat_\w{40,255}/,
  'gitlab-token': /gl(?:pat|ptt|rt|dt)-[\w-]{20,}/,
  'slack-token': /(?:xox[abeoprs]|xapp)-\d[A-Za-z0-9-]{14,}/,
  'stripe-key': /[sr]k_(?:live|test)_[A-Za-z0-9]{12,}|whsec_[A-Za-z0-9+/]{24,}/,
  'anthropic-key': /sk-ant-[\w-]{20,}/,
  'langfuse-key': /sk-lf-[\w-]{20,}/,
  'openai-key': /sk-(?:proj|svcacct|admin|or-v1)-[\w-]{20,}|sk-(?:[a-z]{2,8}-)?[A-Za-z0-9]{20,}/,
  'langsmith-key': /lsv2_(?:pt|sk)_\w{32,}/,
  'huggingface-token': /hf_[A-Za-z0-9]{30,}/,
  'groq-key': /gsk_[A-Za-z0-9]{40,}/,
  'ai-service-key': /(?:xai-|pplx-|r8_|pcsk_|nvapi-|tvly-(?:dev-|prod-)?)[A-Za-z0-9_]{30,}/,
  'npm-token': /npm_[A-Za-z0-9]{36}/,
  'pypi-token': /pypi-AgE[\w-]{50,}/,
  'docker-token': /dckr_pat_[\w-]{24,}/,
  'sendgrid-key': /SG\.[\w-]{20,24}\.[\w-]{39,50}/,
  'twilio-key': /SK[0-9a-f]{32}/,
  'mailgun-key': /key-[0-9a-f]{32}/,
  'shopify-token': /shp(?:at|ca|pa|ss)_[0-9a-fA-F]{32}/,
  'square-token': /sq0(?:atp|csp)-[\w-]{22,43}/,
  'digitalocean-token': /do[opr]_v1_[0-9a-f]{64}/,
  'databricks-token': /dapi[0-9a-f]{32}/,
  'atlassian-token': /ATATT3[\w=-]{60,}/,
  'notion-token': /(?:ntn|secret)_[A-Za-z0-9]{43,50}/,
  'linear-key': /lin_api_[A-Za-z0-9]{40}/,
  'supabase-key': /sbp_[0-9a-f]{40}|sb_secret_[\w-]{20,}/,
  'grafana-token': /glsa_\w{41}|glc_[A-Za-z0-9+/]{32,}/,
  'vault-token': /hv[sb]\.[\w-]{24,}/,
  'telegram-token': /(?<=\d{8}:)AA[\w-]{33}/,
  'age-key': /AGE-SECRET-KEY-1[A-Z0-9]{58}/,
  'headwater-key': /hw_[A-Za-z0-9]{40}/,
  jwt: /eyJ[\w-]{17,1024}\.ey[\w-]{8,}\.[\w-]*/,
};

export const MIN_KEY_RUN = 20;
export const MAX_KEY_LEAD = 5;
export const KEY_KINDS = Object.keys(KEY_FORMATS);
const sources = Object.values(KEY_FORMATS).map((format) => stackSafe(format).source);

/** Group n is the kind at index n - 1 of `KEY_KINDS`. */
export const KEY = new RegExp(`(?<![A-Za-z0-9])(?:(${sources.join(')|(')}))(?![A-Za-z0-9])`, 'g');

/** Each format up to the end of its first run, with no claim about its neighbours. */
export const KEY_START = new RegExp(
  Object.values(KEY_FORMATS)
    .map(({ source }) =>
      source
        .replace(/^\(\?<=[^)]*\)/, '')
        .replace(/\}\\\..*/, '}')
        .replaceAll(',}', '}'),
    )
    .join('|'),
);
