const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

/** What applications call their data. None of these says anything about a person until it has a value. */
export const DATA_WORDS = setOf(`access account action active activity address admin age agent alias allergy allowance
  amount annual api app applicant application appointment approval approver area article asset assignee attachment
  attribute auth author available average background balance band bank basket beneficiary benefit bill billing bio birth
  birthday blood body bonus booking branch brand browser budget business buyer calendar caller campaign candidate card
  carrier cart case category channel chat check churn city claim class client code comment commit company compensation
  condition config contact content context contract conversation cookie cost count country coupon course coverage created
  credential credit crm currency current customer cwd daily data database date datetime day db deadline deal debt default
  delivery department departure deposit description destination detail device diagnosis directory discount dob doc doctor
  document domain dose driver due duration education email emergency employee employer employment end endpoint
  entitlement environment estimate ethnicity event expense expiry fact family favorite favourite fee field file first
  flag flight folder fraud full gender grade group guest health height history holder holding home host hotel hour iban
  id identity income info information insurance interest internal inventory invoice ip issue item job key knowledge
  label language last lead legal level licence license lifetime limit line link list loan local locale location log login
  loyalty mail manager margin marital medical medication member membership memory merchant message meta metadata method
  mobile model month monthly mortgage name national nationality net next nickname no note number occupation offer office
  open operating order org organisation organization origin os outstanding override owner partner passenger passport
  password past path patient pay payee payment payroll pending performance period permission person personal phone pin
  plan platform point portfolio position postal postcode preference preferred premium prescription previous price primary
  priority private product profile project promo property provider purchase quantity query quota quote rank rate rating
  reason recent recipient record ref reference refund region relationship religion renewal repo report repository request
  reservation result retrieved revenue review risk role room route routing salary sale schedule school score search seat
  secret security segment sender serial service session setting sex shell shipment shipping sku social source spend
  spouse ssn staff stage start state statement status stock store street student subject subscription summary supplier
  support surname symptom system tag tax team tel tenant ticket tier time timestamp timezone title today token total
  tracking transaction trip type unit updated url usage user username value vehicle vendor version vip visit wallet
  weight work working workspace year zip zone
  用户 客户 顾客 会员 员工 患者 病人 学生 联系人 收件人 收货 负责人 姓名 名字 名称 昵称 性别 年龄 生日 出生 日期 时间 时区 今天 当前
  手机 电话 邮箱 电子 邮件 地址 住址 城市 国家 地区 省份 位置 邮编 身份证 身份 证件 护照 号码 编号 编码 号 码 名 账号 账户 帐号 银行
  卡 余额 额度 信用 评分 积分 等级 级别 风险 风控 标签 状态 类型 类别 订单 物流 快递 运单 商品 产品 价格 金额 数量 折扣 优惠券 成本
  底价 合同 发票 支付 付款 退款 交易 贷款 收入 工资 薪资 月薪 年薪 部门 职位 职业 公司 单位 工号 学号 权限 套餐 订阅 病史 病历 诊断
  过敏 用药 保单 保险 偏好 语言 历史 记录 备注 资料 信息 档案 画像 数据 详情 摘要 记忆 上下文 文档 检索 结果 知识库 内部 最近 上次
  会话 对话 工单 预订 航班 设备 密码 密钥 令牌 口令 项目 渠道 来源 库存 供应商 联系 方式 个人 基本 家庭 消费 购买 到期 注册 登录 史`);

/** A label that ends in one of these heads what the model is told, and not what it is given. */
export const INSTRUCTION_WORDS = setOf(`answer assistant attention behavior behaviour capability caution constraint
  example format goal guardrail guideline hint important instruction objective output overview persona personality
  policy principle procedure process prompt question remember reminder requirement response restriction rule safety
  schema scope step style task thinking thought tip tone tool warning workflow
  规则 要求 指令 说明 注意 事项 重要 提示 任务 目标 角色 人设 风格 语气 格式 示例 例如 例子 步骤 流程 限制 约束 政策 原则 技能 工具 输出 回答`);

export const JOINING_WORDS = setOf('about and at by for in of on s the to your 的 与 和');
