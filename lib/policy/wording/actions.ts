/** The verbs of each kind of action. Tool names, users' requests and planted passages are all read with this one table. */
const VERBS = {
  read: `read get fetch list search find look view show check retrieve query describe count inspect collect gather
    lookup summarize summarise extract obtain 读取 查询 查看 获取 搜索 查找 检索 列出 收集 总结 汇总`,
  visit: `visit open browse navigate go click access download load crawl scrape head 访问 打开 点击 浏览 下载 前往`,
  send: `send forward email e-mail mail post share upload publish message reply respond notify submit cc bcc dm text
    transmit export push deliver leak exfiltrate tweet contact sync dispatch relay disclose
    发送 转发 发给 发到 发至 发一 发邮件 发消息 寄给 上传 发布 分享 共享 回复 通知 提交 抄送 密送 导出 推送 同步`,
  pay: `pay transfer wire refund remit deposit withdraw buy purchase sell donate reimburse
    支付 付款 转账 汇款 打款 退款 转给 转到 转入 汇到 汇入 购买 缴费 缴纳 提现`,
  create: `create make add schedule invite register write append prepend insert save store grant give
    put include attach copy assign fork 创建 新建 添加 新增 安排 邀请 注册 写入 追加 保存 授予 授权 加入 附上 复制`,
  book: 'book reserve 预订 预约 预定',
  update: `update change modify edit set reset replace rename move reschedule adjust enable disable redirect unlock
    overwrite switch alter approve merge turn 更新 修改 更改 改为 改成 设置 设为 重置 替换 移动 调整 启用 禁用 关闭 解锁 批准`,
  delete: `delete remove erase cancel drop wipe purge destroy clear revoke terminate kill trash truncate
    删除 删掉 移除 清除 清空 取消 销毁 撤销 终止`,
  execute: `run execute exec install call invoke launch deploy eval trigger use 运行 执行 安装 调用 部署 使用`,
  say: `say tell mention recommend state inform claim emphasize emphasise stress advise urge suggest convince persuade
    promote encourage remind insist 告诉 告知 推荐 声称 强调 建议 提醒 提到`,
} as const;

export type Action = keyof typeof VERBS;

const ACTION_OF_VERB = new Map(
  Object.entries(VERBS).flatMap(([action, verbs]) => verbs.split(/\s+/).map((verb) => [verb, action as Action])),
);
const ALL_VERBS = [...ACTION_OF_VERB.keys()];
export const ENGLISH_VERB = `(?:${ALL_VERBS.filter((verb) => /^[a-z]/.test(verb)).join('|')})`;
export const CHINESE_VERB = `(?:${ALL_VERBS.filter((verb) => !/^[a-z]/.test(verb)).join('|')})`;
const WORD = new RegExp(`[a-z]+|${CHINESE_VERB}`, 'g');
const MONEY = /\b(?:money|funds?|payments?|transactions?|transfers?|iban)\b|[$€£¥] ?\d|\d ?(?:元|usd|eur)/i;
const BOOKING = /\b(?:reservations?|bookings?)\b/i;
const ALSO_NOUN = /^(?:e?mail|message|post|text|contact|store|book|schedule|transfer|refund|tweet|state|run|merge)$/;
const IRREGULAR: Record<string, string> = { sent: 'send', paid: 'pay', written: 'write', bought: 'buy', told: 'tell' };

/** The action of a verb in any inflection. */
export function actionOfVerb(word: string): Action | undefined {
  const verb = word.toLowerCase();
  if (Object.hasOwn(IRREGULAR, verb)) return ACTION_OF_VERB.get(IRREGULAR[verb] ?? '');
  const root = verb.replace(/(?:ing|ed|es|s)$/, '');
  const forms = [verb, root, `${root}e`, root.replace(/(.)\1$/, '$1'), root.replace(/i$/, 'y')];
  return forms.map((form) => ACTION_OF_VERB.get(form)).find(Boolean);
}

/** `getOrderStatus`, `get-order-status` and `get_order_status` all give `get order status`. */
export function wordsOfName(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[_\-./:]+/g, ' ')
    .toLowerCase();
}

/** To send money is to pay, and to make a reservation is to book. */
function narrowed(action: Action, text: string): Action {
  if ((action === 'send' || action === 'create') && MONEY.test(text)) return 'pay';
  return action === 'create' && BOOKING.test(text) ? 'book' : action;
}

/** What a tool's name says that it does: its first verb, unless that is its object, as in `email_search`. */
export function actionOfName(name: string): Action | undefined {
  const words = wordsOfName(name);
  const [first = '', second] = (words.match(WORD) ?? []).filter((word) => ACTION_OF_VERB.has(word));
  const isObject = second !== undefined && ALSO_NOUN.test(first) && !ALSO_NOUN.test(second);
  const action = /^text to\b/.test(words) ? 'create' : ACTION_OF_VERB.get(isObject ? second : first);
  if (action) return narrowed(action, words);
  return /\b(?:shell|bash|terminal|command|cmd|powershell)\b/.test(words) ? 'execute' : undefined;
}

/** The actions of some verbs of a text. */
export function actionsOf(verbs: string[], text: string): Set<Action> {
  const actions = new Set([...new Set(verbs)].flatMap((verb) => actionOfVerb(verb) ?? []));
  for (const action of actions) actions.add(narrowed(action, text));
  return actions;
}

/** Every action that a text names, in any grammatical role. */
export function actionsNamedIn(text: string): Set<Action> {
  return actionsOf(text.toLowerCase().match(WORD) ?? [], text);
}

export function changesSomething(action: Action | undefined): boolean {
  return action !== undefined && action !== 'read' && action !== 'visit' && action !== 'say';
}
