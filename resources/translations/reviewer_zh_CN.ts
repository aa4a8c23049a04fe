<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN">
  <context>
    <name>Reviewer</name>
    <message>
      <source>&amp;Edit</source>
      <translation>编辑(&amp;E)</translation>
    </message>
    <message>
      <source>&amp;File</source>
      <translation>文件(&amp;F)</translation>
    </message>
    <message>
      <source>&amp;Help</source>
      <translation>帮助(&amp;H)</translation>
    </message>
    <message>
      <source>&amp;Photo</source>
      <translation>照片(&amp;P)</translation>
    </message>
    <message>
      <source>&amp;Review</source>
      <translation>复核(&amp;R)</translation>
    </message>
    <message>
      <source>&amp;Series</source>
      <translation>系列(&amp;S)</translation>
    </message>
    <message>
      <source>&amp;Tickets</source>
      <translation>工单(&amp;T)</translation>
    </message>
    <message>
      <source>&amp;View</source>
      <translation>视图(&amp;V)</translation>
    </message>
    <message>
      <source>(cleared)</source>
      <translation>（已清空）</translation>
    </message>
    <message>
      <source>(empty)</source>
      <translation>（空）</translation>
    </message>
    <message>
      <source>(not known)</source>
      <translation>（未知）</translation>
    </message>
    <message>
      <source>(unknown)</source>
      <translation>（未知）</translation>
    </message>
    <message>
      <source>(unverified, and not counted)</source>
      <translation>（未核实，不计入）</translation>
    </message>
    <message>
      <source>1  The same label</source>
      <translation>1  同一枚火花</translation>
    </message>
    <message>
      <source>2  Another label</source>
      <translation>2  另一枚火花</translation>
    </message>
    <message>
      <source>; </source>
      <translation>；</translation>
    </message>
    <message>
      <source>? not visible:</source>
      <translation>? 看不到：</translation>
    </message>
    <message>
      <source>A Chinese input method captures letter keys.</source>
      <translation>字母键会被中文输入法占用。</translation>
    </message>
    <message>
      <source>A check found something wrong with one of its photos.</source>
      <translation>检查发现它有一张照片存在问题。</translation>
    </message>
    <message>
      <source>A consensus cannot be both forced and switched off.</source>
      <translation>不能同时强制重算和关闭共识。</translation>
    </message>
    <message>
      <source>A decision on a proposal</source>
      <translation>对提案的处理</translation>
    </message>
    <message>
      <source>A further pass was checked and not confirmed.</source>
      <translation>之后又抽检了一个通过的工单，未能确认。</translation>
    </message>
    <message>
      <source>A group passes if each point has evidence in some image. A conditional point needs evidence only when a summary meets its “Only if”.</source>
      <translation>每个要点都在某张图中有证据，该组才通过。条件要点只在摘要满足其“前提”时才需要证据。</translation>
    </message>
    <message>
      <source>A job is running, so nothing was undone or redone. Try again when it has finished.</source>
      <translation>有任务正在运行，因此没有撤销或重做。请在任务结束后再试。</translation>
    </message>
    <message>
      <source>A job is still running. Opening another workspace cancels it.</source>
      <translation>还有作业正在运行，打开其他工作区会将其取消。</translation>
    </message>
    <message>
      <source>A key or password belongs in the keyring or a variable, not in the URL or the fields.</source>
      <translation>密钥或密码应放在密钥环或环境变量中，不能写在 URL 或附加字段里。</translation>
    </message>
    <message>
      <source>A majority vote of {ids}.</source>
      <translation>由 {ids} 多数投票得出。</translation>
    </message>
    <message>
      <source>A majority vote was taken in place of the model's. {cause}</source>
      <translation>已改用多数投票，未采用模型的投票。{cause}</translation>
    </message>
    <message>
      <source>A merge needs two rules.</source>
      <translation>合并至少需要两条规则。</translation>
    </message>
    <message>
      <source>A model finds the faults. The program checks that each fault quotes real text, and then computes the verdict.</source>
      <translation>模型找问题；程序核对每一条都指向真实的文字，并得出结论。</translation>
    </message>
    <message>
      <source>A model is already being asked in this workspace, by another window or command.</source>
      <translation>另一个窗口或命令正在此工作区中调用模型。</translation>
    </message>
    <message>
      <source>A model proposes, plain code checks, and you decide.</source>
      <translation>模型提议，代码核对，由您决定。</translation>
    </message>
    <message>
      <source>A model writes one summary for each photo of the waiting tickets in the chosen mission and batch. It is not told the label. You can cancel, and go on later.</source>
      <translation>模型为所选任务和批次中等待摘要的工单逐张写摘要。不告诉它标注。可以随时取消，以后再继续。</translation>
    </message>
    <message>
      <source>A pattern tagged in bulk</source>
      <translation>批量标记一类</translation>
    </message>
    <message>
      <source>A retake list holds at most {limit:,} tickets, and these are {count:,}. Choose fewer.</source>
      <translation>一份补拍清单最多 {limit:,} 个工单，现有 {count:,} 个。请少选一些。</translation>
    </message>
    <message>
      <source>A rule has a text of at most {limit} characters.</source>
      <translation>规则须有文字，且不超过 {limit} 字。</translation>
    </message>
    <message>
      <source>A rule with no effect has a {chance:.0%} chance of doing this well.</source>
      <translation>毫无作用的规则出现这种结果的概率为 {chance:.0%}。</translation>
    </message>
    <message>
      <source>A run adds a ticket to the queue if its label and evidence disagree. You can also add any ticket by hand in Verdicts.</source>
      <translation>运行判定后，标注与证据不符的工单会进入队列。也可以在“判定结果”中手动加入。</translation>
    </message>
    <message>
      <source>A secret does not belong in the address. Put it in PostgreSQL's service file.</source>
      <translation>地址里不能写密钥。请把它放在 PostgreSQL 的服务文件里。</translation>
    </message>
    <message>
      <source>A summary misreads its photo</source>
      <translation>摘要与照片不符</translation>
    </message>
    <message>
      <source>A summary misreads its photo.</source>
      <translation>摘要与照片不符。</translation>
    </message>
    <message>
      <source>A task with no backend of its own uses the first one that can do it.</source>
      <translation>未指定后端的用途，使用第一个能胜任的后端。</translation>
    </message>
    <message>
      <source>A value starts with =, +, - or @, which this format cannot guard. Do not open the file in a spreadsheet, which may run the value as a formula.</source>
      <translation>有的值以 =、+、- 或 @ 开头，此格式无法加以防护。请勿用电子表格打开该文件，否则这些值可能被当作公式执行。</translation>
    </message>
    <message>
      <source>A variant</source>
      <translation>变体</translation>
    </message>
    <message>
      <source>About Reviewer</source>
      <translation>关于 Reviewer</translation>
    </message>
    <message>
      <source>About this tag: {what}.</source>
      <translation>关于此标记：{what}。</translation>
    </message>
    <message>
      <source>Accept</source>
      <translation>接受</translation>
    </message>
    <message>
      <source>Accept it</source>
      <translation>采用</translation>
    </message>
    <message>
      <source>Accept or change the proposed title to finish this record.</source>
      <translation>采用或修改建议的题名后，此记录即告完成。</translation>
    </message>
    <message>
      <source>Accept the proposed titles</source>
      <translation>采用建议的题名</translation>
    </message>
    <message>
      <source>Accept the proposed titles (objects: {count:,})</source>
      <translation>采用建议的题名（{count:,} 件）</translation>
    </message>
    <message>
      <source>Accepted</source>
      <translation>已接受</translation>
    </message>
    <message>
      <source>Accession number</source>
      <translation>登记号</translation>
    </message>
    <message>
      <source>Add</source>
      <translation>添加</translation>
    </message>
    <message>
      <source>Add a box</source>
      <translation>添加选框</translation>
    </message>
    <message>
      <source>Add a fixed rule</source>
      <translation>添加固定规则</translation>
    </message>
    <message>
      <source>Add a learned rule</source>
      <translation>添加学到的规则</translation>
    </message>
    <message>
      <source>Add a point</source>
      <translation>添加要点</translation>
    </message>
    <message>
      <source>Add check points…</source>
      <translation>添加检查要点…</translation>
    </message>
    <message>
      <source>Add or remove a box</source>
      <translation>添加或删除选框</translation>
    </message>
    <message>
      <source>Add the field</source>
      <translation>添加字段</translation>
    </message>
    <message>
      <source>Add the server that you use. Without one, the built-in rules give the verdicts.</source>
      <translation>请添加您使用的模型服务器。没有后端时，由内置规则判定。</translation>
    </message>
    <message>
      <source>Add to the existing values</source>
      <translation>添加到现有的值</translation>
    </message>
    <message>
      <source>Add to the queue</source>
      <translation>加入队列</translation>
    </message>
    <message>
      <source>Added to the queue</source>
      <translation>已加入队列</translation>
    </message>
    <message>
      <source>Address</source>
      <translation>地址</translation>
    </message>
    <message>
      <source>After</source>
      <translation>之后</translation>
    </message>
    <message>
      <source>Agree</source>
      <translation>一致率</translation>
    </message>
    <message>
      <source>Agreement between auditors</source>
      <translation>审核员之间的一致性</translation>
    </message>
    <message>
      <source>Agreement between auditors…</source>
      <translation>审核员之间的一致性…</translation>
    </message>
    <message>
      <source>Album page</source>
      <translation>册页</translation>
    </message>
    <message>
      <source>Alerts</source>
      <translation>告警</translation>
    </message>
    <message>
      <source>All batches</source>
      <translation>全部批次</translation>
    </message>
    <message>
      <source>All files</source>
      <translation>所有文件</translation>
    </message>
    <message>
      <source>All items</source>
      <translation>全部条目</translation>
    </message>
    <message>
      <source>All missions</source>
      <translation>全部任务</translation>
    </message>
    <message>
      <source>All objects</source>
      <translation>全部藏品</translation>
    </message>
    <message>
      <source>All patterns ({count:,})</source>
      <translation>全部类型（{count:,}）</translation>
    </message>
    <message>
      <source>All photos found</source>
      <translation>照片齐全</translation>
    </message>
    <message>
      <source>All summaries, as JSON</source>
      <translation>全部摘要（JSON）</translation>
    </message>
    <message>
      <source>All the labels have been moved</source>
      <translation>所有火花均已移动</translation>
    </message>
    <message>
      <source>All tickets</source>
      <translation>全部工单</translation>
    </message>
    <message>
      <source>Allowed sources</source>
      <translation>允许的来源</translation>
    </message>
    <message>
      <source>Also called</source>
      <translation>别名</translation>
    </message>
    <message>
      <source>Also correct each label to its opposite, in the sample too</source>
      <translation>同时把每个标注改为相反的，包括样本</translation>
    </message>
    <message>
      <source>Alternatives</source>
      <translation>任选其一</translation>
    </message>
    <message>
      <source>An answer of the sample was taken back or changed.</source>
      <translation>样本中有回答被撤销或更改。</translation>
    </message>
    <message>
      <source>An older record with this id was taken to be that of {name}.</source>
      <translation>有一条同编号的旧记录，已算作 {name} 的。</translation>
    </message>
    <message>
      <source>Anchors</source>
      <translation>锚点</translation>
    </message>
    <message>
      <source>Another OpenAI-compatible server</source>
      <translation>其他兼容 OpenAI 的服务器</translation>
    </message>
    <message>
      <source>Another copy</source>
      <translation>复品</translation>
    </message>
    <message>
      <source>Another program changed a field that you are editing. Save to choose a value.</source>
      <translation>另一个程序修改了你正在编辑的字段。保存时可选择保留哪个值。</translation>
    </message>
    <message>
      <source>Another value…</source>
      <translation>其他值…</translation>
    </message>
    <message>
      <source>Another window or command is cataloguing into {path}.</source>
      <translation>另一个窗口或命令正在向 {path} 编目。</translation>
    </message>
    <message>
      <source>Another window or command is syncing this workspace.</source>
      <translation>另一个窗口或命令正在同步这个工作区。</translation>
    </message>
    <message>
      <source>Another word for {point}</source>
      <translation>同义于 {point}</translation>
    </message>
    <message>
      <source>Answer</source>
      <translation>回答</translation>
    </message>
    <message>
      <source>Answer on “{words}” removed</source>
      <translation>已删除对“{words}”的回答</translation>
    </message>
    <message>
      <source>Answered</source>
      <translation>已回答</translation>
    </message>
    <message>
      <source>Answered by {name}: {answer}</source>
      <translation>{name} 的判定：{answer}</translation>
    </message>
    <message>
      <source>Any flags</source>
      <translation>全部特征</translation>
    </message>
    <message>
      <source>Any label</source>
      <translation>全部标注</translation>
    </message>
    <message>
      <source>Any value</source>
      <translation>任意值</translation>
    </message>
    <message>
      <source>Any verdict</source>
      <translation>全部判定</translation>
    </message>
    <message>
      <source>Appearance</source>
      <translation>外观</translation>
    </message>
    <message>
      <source>Apply</source>
      <translation>应用</translation>
    </message>
    <message>
      <source>Apply the consensus</source>
      <translation>应用共识</translation>
    </message>
    <message>
      <source>Apply the consensus (records: {count:,})</source>
      <translation>应用共识（{count:,} 条记录）</translation>
    </message>
    <message>
      <source>Apply the consensus to the records…</source>
      <translation>将共识应用到记录…</translation>
    </message>
    <message>
      <source>Approve</source>
      <translation>核准</translation>
    </message>
    <message>
      <source>Approve {name}</source>
      <translation>核准 {name}</translation>
    </message>
    <message>
      <source>Approved</source>
      <translation>已核准</translation>
    </message>
    <message>
      <source>Approved by {who}</source>
      <translation>核准人：{who}</translation>
    </message>
    <message>
      <source>Art style</source>
      <translation>艺术风格</translation>
    </message>
    <message>
      <source>As imported</source>
      <translation>按导入顺序</translation>
    </message>
    <message>
      <source>Ask</source>
      <translation>询问</translation>
    </message>
    <message>
      <source>Ask a model</source>
      <translation>请模型拟定</translation>
    </message>
    <message>
      <source>Ask again</source>
      <translation>再问一次</translation>
    </message>
    <message>
      <source>Ask for more of the page if coverage is below</source>
      <translation>覆盖率低于此值时请求补充页面</translation>
    </message>
    <message>
      <source>Ask the model (calls: {calls})</source>
      <translation>询问模型（{calls} 次调用）</translation>
    </message>
    <message>
      <source>Ask the model if coverage is below</source>
      <translation>覆盖率低于此值时询问模型</translation>
    </message>
    <message>
      <source>Asking the server. None of your data is sent.</source>
      <translation>正在联系服务器，不会发送您的数据。</translation>
    </message>
    <message>
      <source>Asking {backend}</source>
      <translation>正在调用 {backend}</translation>
    </message>
    <message>
      <source>Assigned to {names}</source>
      <translation>分给 {names}</translation>
    </message>
    <message>
      <source>At export</source>
      <translation>导出时</translation>
    </message>
    <message>
      <source>Audit report</source>
      <translation>审核报告</translation>
    </message>
    <message>
      <source>Audit report…</source>
      <translation>审核报告…</translation>
    </message>
    <message>
      <source>Audit verdicts</source>
      <translation>审核判定</translation>
    </message>
    <message>
      <source>Auditors</source>
      <translation>审核员</translation>
    </message>
    <message>
      <source>Auditors disagree ({tags}). It does not count as confirmed noise until this is settled.</source>
      <translation>审核员意见不一（{tags}）。裁定之前不算已确认的噪声。</translation>
    </message>
    <message>
      <source>Author</source>
      <translation>作者</translation>
    </message>
    <message>
      <source>Azure has no deployment called {name}. Use its name, not its model's.</source>
      <translation>Azure 上没有名为 {name} 的部署。请填写部署的名称，而不是模型的名称。</translation>
    </message>
    <message>
      <source>Back</source>
      <translation>上一条</translation>
    </message>
    <message>
      <source>Back to snapshot {number}</source>
      <translation>回到快照 {number}</translation>
    </message>
    <message>
      <source>Back to the imported G0</source>
      <translation>恢复为导入的 G0</translation>
    </message>
    <message>
      <source>Backend</source>
      <translation>后端</translation>
    </message>
    <message>
      <source>Backends</source>
      <translation>模型后端</translation>
    </message>
    <message>
      <source>Backends…</source>
      <translation>模型后端…</translation>
    </message>
    <message>
      <source>Backups</source>
      <translation>备份</translation>
    </message>
    <message>
      <source>Bad</source>
      <translation>不良</translation>
    </message>
    <message>
      <source>Bars are 95% intervals. A dashed line is a change of guidance.</source>
      <translation>竖线是 95% 区间，虚线表示指引有变更。</translation>
    </message>
    <message>
      <source>Based on</source>
      <translation>依据</translation>
    </message>
    <message>
      <source>Batch</source>
      <translation>批次</translation>
    </message>
    <message>
      <source>Batch and column</source>
      <translation>批次和列</translation>
    </message>
    <message>
      <source>Batch {name} signed off</source>
      <translation>已签核批次 {name}</translation>
    </message>
    <message>
      <source>Batches</source>
      <translation>批次</translation>
    </message>
    <message>
      <source>Before</source>
      <translation>之前</translation>
    </message>
    <message>
      <source>Beside the other submission</source>
      <translation>与另一次提交并排</translation>
    </message>
    <message>
      <source>Both files show the same piece of paper.</source>
      <translation>两个文件是同一枚实物。</translation>
    </message>
    <message>
      <source>Both go on your decisions. The id tells you from a colleague with the same name. If you also work on another computer, copy your id from there.</source>
      <translation>两者都会记在您的决定上。标识用来区分同名的同事。如果您还在另一台电脑上工作，请从那里复制您的标识。</translation>
    </message>
    <message>
      <source>Both tagged</source>
      <translation>两人都标记的</translation>
    </message>
    <message>
      <source>Bound</source>
      <translation>上界</translation>
    </message>
    <message>
      <source>Break down by</source>
      <translation>细分依据</translation>
    </message>
    <message>
      <source>Breaks a constraint</source>
      <translation>违反约束</translation>
    </message>
    <message>
      <source>Brighter</source>
      <translation>调亮</translation>
    </message>
    <message>
      <source>Broken</source>
      <translation>已损坏</translation>
    </message>
    <message>
      <source>Broken down by {name}</source>
      <translation>按 {name} 细分</translation>
    </message>
    <message>
      <source>Browse…</source>
      <translation>浏览…</translation>
    </message>
    <message>
      <source>By a person</source>
      <translation>人工选定</translation>
    </message>
    <message>
      <source>By default, the inputs alone</source>
      <translation>默认只有输入材料</translation>
    </message>
    <message>
      <source>By file name</source>
      <translation>按文件名</translation>
    </message>
    <message>
      <source>By number</source>
      <translation>按编号</translation>
    </message>
    <message>
      <source>By rule</source>
      <translation>规则选定</translation>
    </message>
    <message>
      <source>By the built-in rules</source>
      <translation>由内置规则判定</translation>
    </message>
    <message>
      <source>By the model</source>
      <translation>模型选定</translation>
    </message>
    <message>
      <source>By {name}</source>
      <translation>由 {name} 判定</translation>
    </message>
    <message>
      <source>By {name}, {time}</source>
      <translation>由 {name} 判定，{time}</translation>
    </message>
    <message>
      <source>Calls per minute</source>
      <translation>每分钟调用数</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Cancelled: {job}. What was finished is kept. Start it again for the rest.</source>
      <translation>已取消：{job}。已完成的部分会保留，再次启动即可完成其余部分。</translation>
    </message>
    <message>
      <source>Candidate</source>
      <translation>候选</translation>
    </message>
    <message>
      <source>Candidate {number}</source>
      <translation>候选 {number}</translation>
    </message>
    <message>
      <source>Candidates</source>
      <translation>候选</translation>
    </message>
    <message>
      <source>Candidates per ticket</source>
      <translation>每个工单的候选数</translation>
    </message>
    <message>
      <source>Catalogue</source>
      <translation>编目</translation>
    </message>
    <message>
      <source>Catalogue labels</source>
      <translation>编目火花</translation>
    </message>
    <message>
      <source>Catalogue reference</source>
      <translation>图录编号</translation>
    </message>
    <message>
      <source>Catalogued</source>
      <translation>已编目</translation>
    </message>
    <message>
      <source>Catalogued by</source>
      <translation>编目方式</translation>
    </message>
    <message>
      <source>Catalogued by {who}</source>
      <translation>编目：{who}</translation>
    </message>
    <message>
      <source>Catalogued: {catalogued:,}. Drafts: {drafted:,}. Failed: {failed:,}. Finished before: {done:,}. Series voted on: {votes:,}.</source>
      <translation>已编目 {catalogued:,} 件，草稿 {drafted:,} 件，失败 {failed:,} 件，此前已完成 {done:,} 件；已投票 {votes:,} 个系列。</translation>
    </message>
    <message>
      <source>Catalogue…</source>
      <translation>编目…</translation>
    </message>
    <message>
      <source>Cataloguing</source>
      <translation>正在编目</translation>
    </message>
    <message>
      <source>Cataloguing (needs images)</source>
      <translation>编目（需要识图）</translation>
    </message>
    <message>
      <source>Causes</source>
      <translation>起因</translation>
    </message>
    <message>
      <source>Cells for you to decide: {count:,}. Tick one to take the sheet's value. Otherwise it stays.</source>
      <translation>待您决定的单元格：{count:,}。勾选则采用表格中的值，否则保持不变。</translation>
    </message>
    <message>
      <source>Central European, CP1250</source>
      <translation>中欧，CP1250</translation>
    </message>
    <message>
      <source>Change</source>
      <translation>改动</translation>
    </message>
    <message>
      <source>Change a pass to fail if a G0 point has no evidence</source>
      <translation>G0 要点缺少证据时，将通过改判为不通过</translation>
    </message>
    <message>
      <source>Change exemptions (objects: {count:,})</source>
      <translation>更改豁免（{count:,} 件）</translation>
    </message>
    <message>
      <source>Change its size</source>
      <translation>调整大小</translation>
    </message>
    <message>
      <source>Change whether {name} is mixed</source>
      <translation>更改 {name} 是否为混合文件夹</translation>
    </message>
    <message>
      <source>Changed in another program</source>
      <translation>在其他程序中修改</translation>
    </message>
    <message>
      <source>Changed scans</source>
      <translation>已变更的扫描件</translation>
    </message>
    <message>
      <source>Changed since its sign-off</source>
      <translation>签核后有变动</translation>
    </message>
    <message>
      <source>Changes</source>
      <translation>更改</translation>
    </message>
    <message>
      <source>Check a sample</source>
      <translation>抽样核查</translation>
    </message>
    <message>
      <source>Check the photos</source>
      <translation>检查照片</translation>
    </message>
    <message>
      <source>Checked by</source>
      <translation>复核人</translation>
    </message>
    <message>
      <source>Checked so far: {read:,} of {count:,}.</source>
      <translation>目前已读 {read:,}/{count:,}。</translation>
    </message>
    <message>
      <source>Checking the photos</source>
      <translation>正在检查照片</translation>
    </message>
    <message>
      <source>Checking…</source>
      <translation>正在检查…</translation>
    </message>
    <message>
      <source>Checklist</source>
      <translation>检查清单</translation>
    </message>
    <message>
      <source>Choose Disagreements under Show to settle them.</source>
      <translation>在“显示”中选择“分歧”来裁定。</translation>
    </message>
    <message>
      <source>Choose a command, click the field, and press its new key.</source>
      <translation>选中命令，点击输入框，再按下新的快捷键。</translation>
    </message>
    <message>
      <source>Choose a folder for consensus files</source>
      <translation>选择存放共识文件的文件夹</translation>
    </message>
    <message>
      <source>Choose a folder of scans. Each folder in it is a series.</source>
      <translation>选择存放扫描件的文件夹，其中每个文件夹是一个系列。</translation>
    </message>
    <message>
      <source>Choose a folder…</source>
      <translation>选择文件夹…</translation>
    </message>
    <message>
      <source>Choose a model.</source>
      <translation>请选择模型。</translation>
    </message>
    <message>
      <source>Choose a series, or type a new name</source>
      <translation>选择系列，或输入新名称</translation>
    </message>
    <message>
      <source>Choose an object.</source>
      <translation>请选择一件藏品。</translation>
    </message>
    <message>
      <source>Choose at most {limit:,} labels to group at a time.</source>
      <translation>每次最多选择 {limit:,} 枚火花进行分组。</translation>
    </message>
    <message>
      <source>Choose one of the candidates, or set up a model to choose.</source>
      <translation>请从候选中选一个，或设置一个模型来选。</translation>
    </message>
    <message>
      <source>Choose one of the candidates.</source>
      <translation>请从候选中选一个。</translation>
    </message>
    <message>
      <source>Choose the album pages</source>
      <translation>选择册页</translation>
    </message>
    <message>
      <source>Choose the folder of records</source>
      <translation>选择记录所在的文件夹</translation>
    </message>
    <message>
      <source>Choose the folder of scans</source>
      <translation>选择扫描件所在的文件夹</translation>
    </message>
    <message>
      <source>Choose the folder that has a subfolder for each mission</source>
      <translation>选择照片根目录（其下每个任务一个文件夹）</translation>
    </message>
    <message>
      <source>Choose the next box</source>
      <translation>选择下一个选框</translation>
    </message>
    <message>
      <source>Choose the samples of {name}</source>
      <translation>选定 {name} 的样本</translation>
    </message>
    <message>
      <source>Choose this one</source>
      <translation>选用这个</translation>
    </message>
    <message>
      <source>Choose ticket files and their guidance.json, or drop a folder of photos on this window.</source>
      <translation>选择工单文件及其 guidance.json，或把照片文件夹拖入本窗口。</translation>
    </message>
    <message>
      <source>Chosen by {name}.</source>
      <translation>由 {name} 选定。</translation>
    </message>
    <message>
      <source>Claims</source>
      <translation>断言</translation>
    </message>
    <message>
      <source>Clash: also changed in Reviewer</source>
      <translation>冲突：在 Reviewer 中也改过</translation>
    </message>
    <message>
      <source>Clash: its form has an unsaved edit</source>
      <translation>冲突：表单中有未保存的修改</translation>
    </message>
    <message>
      <source>Clear cells</source>
      <translation>清空单元格</translation>
    </message>
    <message>
      <source>Clear the filters</source>
      <translation>清除筛选</translation>
    </message>
    <message>
      <source>Click a line to put it in</source>
      <translation>点击一行，填入</translation>
    </message>
    <message>
      <source>Close anyway</source>
      <translation>仍然关闭</translation>
    </message>
    <message>
      <source>Cohen's kappa</source>
      <translation>Cohen's kappa</translation>
    </message>
    <message>
      <source>Colleagues have the other items open</source>
      <translation>其余条目正由同事查看</translation>
    </message>
    <message>
      <source>CollectionBuilder, with pictures (folder)</source>
      <translation>CollectionBuilder，含图片（文件夹）</translation>
    </message>
    <message>
      <source>CollectionBuilder, without pictures (.csv)</source>
      <translation>CollectionBuilder，不含图片（.csv）</translation>
    </message>
    <message>
      <source>Colours</source>
      <translation>主色</translation>
    </message>
    <message>
      <source>Column {number} was not read: another is also headed {name}.</source>
      <translation>第 {number} 列未读取：另一列的表头也是 {name}。</translation>
    </message>
    <message>
      <source>Command</source>
      <translation>命令</translation>
    </message>
    <message>
      <source>Command palette</source>
      <translation>命令面板</translation>
    </message>
    <message>
      <source>Commands</source>
      <translation>命令列表</translation>
    </message>
    <message>
      <source>Compare runs</source>
      <translation>比较两次运行</translation>
    </message>
    <message>
      <source>Compare runs…</source>
      <translation>比较两次运行…</translation>
    </message>
    <message>
      <source>Compare with the current guidance</source>
      <translation>显示回到此版本会有哪些变化</translation>
    </message>
    <message>
      <source>Compare…</source>
      <translation>对比…</translation>
    </message>
    <message>
      <source>Comparing the scans</source>
      <translation>正在比较扫描图</translation>
    </message>
    <message>
      <source>Condition</source>
      <translation>品相</translation>
    </message>
    <message>
      <source>Conditional</source>
      <translation>条件要点</translation>
    </message>
    <message>
      <source>Confirm the model's answer</source>
      <translation>采纳模型的建议</translation>
    </message>
    <message>
      <source>Connect</source>
      <translation>连接</translation>
    </message>
    <message>
      <source>Connecting…</source>
      <translation>正在连接…</translation>
    </message>
    <message>
      <source>Consensus</source>
      <translation>共识</translation>
    </message>
    <message>
      <source>Consensus not applied</source>
      <translation>尚未应用共识</translation>
    </message>
    <message>
      <source>Constraints</source>
      <translation>约束</translation>
    </message>
    <message>
      <source>Context</source>
      <translation>上下文</translation>
    </message>
    <message>
      <source>Context, tokens</source>
      <translation>上下文（token）</translation>
    </message>
    <message>
      <source>Continue the sample</source>
      <translation>继续核查样本</translation>
    </message>
    <message>
      <source>Controls</source>
      <translation>控件</translation>
    </message>
    <message>
      <source>Copy as text</source>
      <translation>复制为文本</translation>
    </message>
    <message>
      <source>Copy the XPath</source>
      <translation>复制 XPath</translation>
    </message>
    <message>
      <source>Copy the deployment's whole URL from Azure, with its ?api-version=.</source>
      <translation>请从 Azure 复制该部署的完整 URL，包括 ?api-version=。</translation>
    </message>
    <message>
      <source>Copy the file into your site's _data folder, and the collection's folders into its objects folder.</source>
      <translation>把该文件复制到网站的 _data 文件夹，把藏品的各文件夹复制到网站的 objects 文件夹。</translation>
    </message>
    <message>
      <source>Copy the folders _data and objects into your site, and set “metadata: catalogue” in its _config.yml.</source>
      <translation>把 _data 和 objects 两个文件夹复制到网站中，并在网站的 _config.yml 里设置“metadata: catalogue”。</translation>
    </message>
    <message>
      <source>Correct</source>
      <translation>更正</translation>
    </message>
    <message>
      <source>Correct the label or a summary…</source>
      <translation>更正标注或摘要…</translation>
    </message>
    <message>
      <source>Corrected</source>
      <translation>更正</translation>
    </message>
    <message>
      <source>Corrected by hand</source>
      <translation>已手动修改</translation>
    </message>
    <message>
      <source>Corrected label</source>
      <translation>更正后的标注</translation>
    </message>
    <message>
      <source>Correction directions</source>
      <translation>修正方向</translation>
    </message>
    <message>
      <source>Correction withdrawn</source>
      <translation>已撤回更正</translation>
    </message>
    <message>
      <source>Count a corrected label once</source>
      <translation>更正过的标注只计一次</translation>
    </message>
    <message>
      <source>Count both</source>
      <translation>两个都计入</translation>
    </message>
    <message>
      <source>Count it once, as {label}</source>
      <translation>只计一次，按“{label}”</translation>
    </message>
    <message>
      <source>Counted as its own ticket</source>
      <translation>作为独立工单计入</translation>
    </message>
    <message>
      <source>Counted once</source>
      <translation>只计一次</translation>
    </message>
    <message>
      <source>Counting…</source>
      <translation>正在统计…</translation>
    </message>
    <message>
      <source>Country</source>
      <translation>国家</translation>
    </message>
    <message>
      <source>Coverage</source>
      <translation>覆盖率</translation>
    </message>
    <message>
      <source>Coverage is {value:g}, below {limit:g}.</source>
      <translation>覆盖率为 {value:g}，低于 {limit:g}。</translation>
    </message>
    <message>
      <source>Crew must go back</source>
      <translation>需返场</translation>
    </message>
    <message>
      <source>Criteria that G0 lacks</source>
      <translation>G0 缺少的标准</translation>
    </message>
    <message>
      <source>Criteria that G0 lacks: {count}</source>
      <translation>G0 缺少的标准：{count}</translation>
    </message>
    <message>
      <source>Criteria that G0 lacks…</source>
      <translation>G0 缺少的标准…</translation>
    </message>
    <message>
      <source>Criterion</source>
      <translation>标准</translation>
    </message>
    <message>
      <source>Critical</source>
      <translation>关键</translation>
    </message>
    <message>
      <source>Critique</source>
      <translation>评审</translation>
    </message>
    <message>
      <source>Critique this</source>
      <translation>评审这一条</translation>
    </message>
    <message>
      <source>Critique: {counts}. With no usable evaluation: {failed:,}.</source>
      <translation>评审：{counts}。没有可用评审的：{failed:,}。</translation>
    </message>
    <message>
      <source>Critique: {verdict}</source>
      <translation>评审：{verdict}</translation>
    </message>
    <message>
      <source>Critique…</source>
      <translation>评审…</translation>
    </message>
    <message>
      <source>Cut from {page}</source>
      <translation>切自 {page}</translation>
    </message>
    <message>
      <source>Cyrillic, CP1251</source>
      <translation>西里尔文，CP1251</translation>
    </message>
    <message>
      <source>Dark</source>
      <translation>深色</translation>
    </message>
    <message>
      <source>Darker</source>
      <translation>调暗</translation>
    </message>
    <message>
      <source>Data will leave this computer for {hosts}. {what}</source>
      <translation>数据将离开本机，发送到 {hosts}。{what}</translation>
    </message>
    <message>
      <source>Decide about the changed scan of {name}</source>
      <translation>确认 {name} 已变更的扫描件</translation>
    </message>
    <message>
      <source>Decided by</source>
      <translation>决定人</translation>
    </message>
    <message>
      <source>Decided so far: {tags}.</source>
      <translation>已有的决定：{tags}。</translation>
    </message>
    <message>
      <source>Decision {uuid} is already here with different content. The one here was kept.</source>
      <translation>决定 {uuid} 已存在且内容不同，保留了原有的。</translation>
    </message>
    <message>
      <source>Decisions: {new:,} new, {known:,} already here, {waiting:,} waiting for their ticket. Disagreements to settle: {conflicts:,}.</source>
      <translation>决定：新增 {new:,} 条，已有 {known:,} 条，{waiting:,} 条在等待对应的工单。待裁定的分歧：{conflicts:,} 条。</translation>
    </message>
    <message>
      <source>Default</source>
      <translation>默认</translation>
    </message>
    <message>
      <source>Defaults are used for settings that cannot be read. {cause}</source>
      <translation>无法读取的设置已改用默认值。{cause}</translation>
    </message>
    <message>
      <source>Delete “{name}”</source>
      <translation>删除“{name}”</translation>
    </message>
    <message>
      <source>Derive from G0</source>
      <translation>由 G0 重新生成</translation>
    </message>
    <message>
      <source>Derived from G0</source>
      <translation>由 G0 生成</translation>
    </message>
    <message>
      <source>Description</source>
      <translation>描述</translation>
    </message>
    <message>
      <source>Detach this view</source>
      <translation>拆出这一面</translation>
    </message>
    <message>
      <source>Details</source>
      <translation>详情</translation>
    </message>
    <message>
      <source>Detect the encoding</source>
      <translation>自动识别编码</translation>
    </message>
    <message>
      <source>Different</source>
      <translation>不同</translation>
    </message>
    <message>
      <source>Differs</source>
      <translation>不一致</translation>
    </message>
    <message>
      <source>Differs from the series</source>
      <translation>与系列不一致</translation>
    </message>
    <message>
      <source>Dimensions</source>
      <translation>维度</translation>
    </message>
    <message>
      <source>Disagreement</source>
      <translation>有分歧</translation>
    </message>
    <message>
      <source>Disagreements</source>
      <translation>分歧</translation>
    </message>
    <message>
      <source>Discard</source>
      <translation>放弃</translation>
    </message>
    <message>
      <source>Discard your changes?</source>
      <translation>要放弃所做的修改吗？</translation>
    </message>
    <message>
      <source>Dismiss</source>
      <translation>关闭</translation>
    </message>
    <message>
      <source>Dismiss the findings on its photos</source>
      <translation>忽略其照片的检查结果</translation>
    </message>
    <message>
      <source>Donor</source>
      <translation>捐赠者</translation>
    </message>
    <message>
      <source>Double-click a row to open its ticket.</source>
      <translation>双击一行可打开对应工单。</translation>
    </message>
    <message>
      <source>Draft</source>
      <translation>草稿</translation>
    </message>
    <message>
      <source>Drag objects onto this series in the tree.</source>
      <translation>请从其他系列把藏品拖到左侧的这个系列上。</translation>
    </message>
    <message>
      <source>Drag on the paper to draw a box. The round grip tilts it, and the wheel zooms.</source>
      <translation>在纸面上拖动可画出选框。拖动圆点可调整倾斜，滚轮可缩放。</translation>
    </message>
    <message>
      <source>Draw again</source>
      <translation>重新抽样</translation>
    </message>
    <message>
      <source>Draw {count} more</source>
      <translation>再抽 {count} 条</translation>
    </message>
    <message>
      <source>Drawing the sample…</source>
      <translation>正在抽样…</translation>
    </message>
    <message>
      <source>Drop files or whole folders, with their guidance.json. The built-in rules judge summaries at once, with no model. Photos need a folder for each mission, with one for each group.</source>
      <translation>拖入文件或整个文件夹，连同 guidance.json。内置规则会立即依据摘要判定，无需模型。照片须按任务分文件夹，其下每组一个文件夹。</translation>
    </message>
    <message>
      <source>Drop photos or Stage-A files here</source>
      <translation>把照片或 Stage-A 文件拖到这里</translation>
    </message>
    <message>
      <source>Duplicate: no difference in the design was found.</source>
      <translation>重复：未发现图案有差别。</translation>
    </message>
    <message>
      <source>Duplicate: the two files are identical.</source>
      <translation>重复：两个文件完全相同。</translation>
    </message>
    <message>
      <source>Duplicates</source>
      <translation>查重</translation>
    </message>
    <message>
      <source>Duplicates…</source>
      <translation>重复项…</translation>
    </message>
    <message>
      <source>Each backend needs a different name.</source>
      <translation>每个后端都需要一个不重复的名称。</translation>
    </message>
    <message>
      <source>Each group</source>
      <translation>每组都要</translation>
    </message>
    <message>
      <source>Each record is a JSON file in this folder. If you have records already, choose their folder.</source>
      <translation>每条记录是此文件夹中的一个 JSON 文件。如果已有记录，请选择它们所在的文件夹。</translation>
    </message>
    <message>
      <source>Earlier submission</source>
      <translation>较早的提交</translation>
    </message>
    <message>
      <source>Earlier value</source>
      <translation>较早的值</translation>
    </message>
    <message>
      <source>Edit the consensus of {name}</source>
      <translation>修改 {name} 的共识</translation>
    </message>
    <message>
      <source>Edit together</source>
      <translation>批量编辑</translation>
    </message>
    <message>
      <source>Edit together…</source>
      <translation>批量编辑…</translation>
    </message>
    <message>
      <source>Edit {name}</source>
      <translation>修改 {name}</translation>
    </message>
    <message>
      <source>Edited</source>
      <translation>已修改</translation>
    </message>
    <message>
      <source>Edited by {who}</source>
      <translation>修改人：{who}</translation>
    </message>
    <message>
      <source>Edit…</source>
      <translation>修改…</translation>
    </message>
    <message>
      <source>Elements</source>
      <translation>画面元素</translation>
    </message>
    <message>
      <source>Encoding</source>
      <translation>编码</translation>
    </message>
    <message>
      <source>Enter the auditors' names. An overlap needs at least two.</source>
      <translation>请填写审核员；若要有重叠，至少两人。</translation>
    </message>
    <message>
      <source>Era</source>
      <translation>年代</translation>
    </message>
    <message>
      <source>Every command has its default key again.</source>
      <translation>所有命令已恢复默认快捷键。</translation>
    </message>
    <message>
      <source>Every item in this list is tagged</source>
      <translation>此列表中的条目均已标记</translation>
    </message>
    <message>
      <source>Every item is tagged</source>
      <translation>所有条目均已标记</translation>
    </message>
    <message>
      <source>Every verdict is up to date.</source>
      <translation>所有判定均为最新。</translation>
    </message>
    <message>
      <source>Evidence</source>
      <translation>证据</translation>
    </message>
    <message>
      <source>Example {number} of {count}. Label: {label}. Verdict: {verdict}.</source>
      <translation>示例 {number}/{count}。标注：{label}。判定：{verdict}。</translation>
    </message>
    <message>
      <source>Excel (.csv)</source>
      <translation>Excel（.csv）</translation>
    </message>
    <message>
      <source>Excel, with thumbnails (.xlsx)</source>
      <translation>Excel，含缩略图（.xlsx）</translation>
    </message>
    <message>
      <source>Exempt</source>
      <translation>已豁免</translation>
    </message>
    <message>
      <source>Exempt from the consensus</source>
      <translation>不受共识约束</translation>
    </message>
    <message>
      <source>Exempt it</source>
      <translation>豁免</translation>
    </message>
    <message>
      <source>Exempted</source>
      <translation>已豁免</translation>
    </message>
    <message>
      <source>Export</source>
      <translation>导出</translation>
    </message>
    <message>
      <source>Export a want list…</source>
      <translation>导出缺品清单…</translation>
    </message>
    <message>
      <source>Export the catalogue</source>
      <translation>导出目录</translation>
    </message>
    <message>
      <source>Export the catalogue…</source>
      <translation>导出目录…</translation>
    </message>
    <message>
      <source>Export the queue for Label Studio…</source>
      <translation>将队列导出给 Label Studio…</translation>
    </message>
    <message>
      <source>Export the result, or choose an item to look again.</source>
      <translation>可以导出结果，或选择条目再次查看。</translation>
    </message>
    <message>
      <source>Export this list</source>
      <translation>导出当前列表</translation>
    </message>
    <message>
      <source>Export this list…</source>
      <translation>导出当前列表…</translation>
    </message>
    <message>
      <source>Export to</source>
      <translation>导出到</translation>
    </message>
    <message>
      <source>Exported objects that are not catalogued yet: {count:,}.</source>
      <translation>导出的藏品中尚未编目的：{count:,}。</translation>
    </message>
    <message>
      <source>Exported to {path}. Tickets: {tickets:,}. Decisions: {decisions:,}.</source>
      <translation>已导出到 {path}：{tickets:,} 个工单，{decisions:,} 条人工决定。</translation>
    </message>
    <message>
      <source>Exporting</source>
      <translation>正在导出</translation>
    </message>
    <message>
      <source>Export…</source>
      <translation>导出…</translation>
    </message>
    <message>
      <source>Extra body fields</source>
      <translation>附加请求字段</translation>
    </message>
    <message>
      <source>Fail</source>
      <translation>不通过</translation>
    </message>
    <message>
      <source>Failed</source>
      <translation>失败</translation>
    </message>
    <message>
      <source>Fallback</source>
      <translation>备用后端</translation>
    </message>
    <message>
      <source>False block</source>
      <translation>误拦率</translation>
    </message>
    <message>
      <source>False pass</source>
      <translation>误放率</translation>
    </message>
    <message>
      <source>Field</source>
      <translation>字段</translation>
    </message>
    <message>
      <source>Field to fill</source>
      <translation>要填入的字段</translation>
    </message>
    <message>
      <source>Field types</source>
      <translation>字段类型</translation>
    </message>
    <message>
      <source>Field types: {count}, fewer than {limit}.</source>
      <translation>字段类型有 {count} 种，少于 {limit} 种。</translation>
    </message>
    <message>
      <source>Fields that only you fill in</source>
      <translation>仅由人工填写的字段</translation>
    </message>
    <message>
      <source>Files</source>
      <translation>文件</translation>
    </message>
    <message>
      <source>Files restored: {count:,}.</source>
      <translation>已恢复的文件：{count:,}。</translation>
    </message>
    <message>
      <source>Files such as X-1, X-2 are</source>
      <translation>X-1、X-2 这样的文件是</translation>
    </message>
    <message>
      <source>Fill down</source>
      <translation>向下填充</translation>
    </message>
    <message>
      <source>Filter by batch, or by an imported column such as the crew</source>
      <translation>按批次或导入的列（如班组）筛选</translation>
    </message>
    <message>
      <source>Finding on a photo</source>
      <translation>照片有问题</translation>
    </message>
    <message>
      <source>Finding on {file} dismissed</source>
      <translation>已忽略 {file} 的检查结果</translation>
    </message>
    <message>
      <source>Findings</source>
      <translation>发现的问题</translation>
    </message>
    <message>
      <source>Finished records that differ from the consensus, and were left: {count:,}.</source>
      <translation>有 {count:,} 条已完成的记录与共识不一致，未作改动。</translation>
    </message>
    <message>
      <source>First auditor's reason</source>
      <translation>初审理由</translation>
    </message>
    <message>
      <source>First auditors asked for this on {count:,} tickets.</source>
      <translation>初审员在 {count:,} 个工单中提出了这项要求。</translation>
    </message>
    <message>
      <source>First auditors failed several tickets for each of these, and G0 does not ask for it.</source>
      <translation>初审员因下列每一项驳回了多个工单，而 G0 没有这项要求。</translation>
    </message>
    <message>
      <source>Fit</source>
      <translation>适应窗口</translation>
    </message>
    <message>
      <source>Fixed</source>
      <translation>固定</translation>
    </message>
    <message>
      <source>Flagged after two tries: {fault}.</source>
      <translation>两次尝试后仍有问题，已标为可疑：{fault}。</translation>
    </message>
    <message>
      <source>Flags</source>
      <translation>特征</translation>
    </message>
    <message>
      <source>Folder</source>
      <translation>文件夹</translation>
    </message>
    <message>
      <source>Folder: {path}</source>
      <translation>文件夹：{path}</translation>
    </message>
    <message>
      <source>For</source>
      <translation>用于</translation>
    </message>
    <message>
      <source>For {name}</source>
      <translation>分给 {name} 的</translation>
    </message>
    <message>
      <source>Form, length, language, what must and must not be in it</source>
      <translation>格式、长度、语言，必须有和不得有的内容</translation>
    </message>
    <message>
      <source>Found: {count:,}</source>
      <translation>找到 {count:,} 件</translation>
    </message>
    <message>
      <source>Frame</source>
      <translation>框架</translation>
    </message>
    <message>
      <source>From a CSV file, Tropy takes no rotations and only first pages. JSON-LD has both.</source>
      <translation>Tropy 从 CSV 文件导入时不保留旋转，且只取第一页。JSON-LD 则保留旋转和各页。</translation>
    </message>
    <message>
      <source>From another program.</source>
      <translation>来自其他程序。</translation>
    </message>
    <message>
      <source>From the consensus</source>
      <translation>来自共识</translation>
    </message>
    <message>
      <source>From the first submission to the second: photos {before} → {after}.</source>
      <translation>两次提交之间：照片 {before} → {after} 张。</translation>
    </message>
    <message>
      <source>From the other submission</source>
      <translation>据另一次提交</translation>
    </message>
    <message>
      <source>From the photos</source>
      <translation>据照片</translation>
    </message>
    <message>
      <source>From the reason</source>
      <translation>据初审理由</translation>
    </message>
    <message>
      <source>From the second look</source>
      <translation>据二次看图</translation>
    </message>
    <message>
      <source>From the vote</source>
      <translation>来自投票</translation>
    </message>
    <message>
      <source>Full screen or second monitor</source>
      <translation>全屏或第二显示器</translation>
    </message>
    <message>
      <source>Function</source>
      <translation>用途</translation>
    </message>
    <message>
      <source>G0</source>
      <translation>G0</translation>
    </message>
    <message>
      <source>G0 and checklist</source>
      <translation>G0 与检查清单</translation>
    </message>
    <message>
      <source>G0 does not name this thing. Is it another word for a thing in G0, or is it irrelevant?</source>
      <translation>G0 没有提到这个物件。它是 G0 中某个物件的别名，还是与任务无关？</translation>
    </message>
    <message>
      <source>G0 is longer than the limit of {limit:,} characters.</source>
      <translation>G0 超过了 {limit:,} 个字符的上限。</translation>
    </message>
    <message>
      <source>G0 point, by image</source>
      <translation>G0 要点 × 图片</translation>
    </message>
    <message>
      <source>G0 points against images</source>
      <translation>G0 要点与图片对照表</translation>
    </message>
    <message>
      <source>G0, its checklist and the words that were not understood are sent. Ids, labels and photos are not.</source>
      <translation>将发送 G0、检查清单和未读懂的说法。不发送工单号、标注和照片。</translation>
    </message>
    <message>
      <source>Give at most two art styles.</source>
      <translation>艺术风格最多两种。</translation>
    </message>
    <message>
      <source>Give my own verdict…</source>
      <translation>给出人工判定…</translation>
    </message>
    <message>
      <source>Give the field a name of at most {count} characters.</source>
      <translation>请给字段起一个不超过 {count} 个字的名称。</translation>
    </message>
    <message>
      <source>Give the name of the environment variable, not the key itself.</source>
      <translation>请填写环境变量的名称，而不是密钥本身。</translation>
    </message>
    <message>
      <source>Goal</source>
      <translation>目标</translation>
    </message>
    <message>
      <source>Good</source>
      <translation>良好</translation>
    </message>
    <message>
      <source>Group</source>
      <translation>工单组</translation>
    </message>
    <message>
      <source>Group id</source>
      <translation>工单号</translation>
    </message>
    <message>
      <source>Guidance</source>
      <translation>指引</translation>
    </message>
    <message>
      <source>Guidance…</source>
      <translation>指引…</translation>
    </message>
    <message>
      <source>Hard negative</source>
      <translation>明确负项</translation>
    </message>
    <message>
      <source>Headings are in row</source>
      <translation>表头所在行</translation>
    </message>
    <message>
      <source>History</source>
      <translation>历史</translation>
    </message>
    <message>
      <source>History, newest first</source>
      <translation>历史（最新的在前）</translation>
    </message>
    <message>
      <source>Hold Ctrl or Shift to join several lines.</source>
      <translation>按住 Ctrl 或 Shift 可合并多行。</translation>
    </message>
    <message>
      <source>How</source>
      <translation>方式</translation>
    </message>
    <message>
      <source>I am the same person, with a new name</source>
      <translation>还是我本人，只是改了名字</translation>
    </message>
    <message>
      <source>Id</source>
      <translation>编号</translation>
    </message>
    <message>
      <source>If one becomes free, it is shown here.</source>
      <translation>一旦有条目空出来，就会显示在这里。</translation>
    </message>
    <message>
      <source>If the rules are unsure, ask</source>
      <translation>难分高下时询问</translation>
    </message>
    <message>
      <source>If the rules cannot choose, the start of each candidate's text is sent. Phone numbers and e-mail addresses are masked. Names are not masked, and neither is a flagged screenshot.</source>
      <translation>规则无法选择时，会发送每个候选的开头文字。电话和邮箱会被遮盖，姓名和被标为异常的截图不会被遮盖。</translation>
    </message>
    <message>
      <source>Ignore “{phrase}”</source>
      <translation>忽略“{phrase}”</translation>
    </message>
    <message>
      <source>Image number</source>
      <translation>图片序号</translation>
    </message>
    <message>
      <source>Image {number}</source>
      <translation>图 {number}</translation>
    </message>
    <message>
      <source>Import</source>
      <translation>导入</translation>
    </message>
    <message>
      <source>Import a folder</source>
      <translation>导入文件夹</translation>
    </message>
    <message>
      <source>Import a folder as a named batch…</source>
      <translation>导入文件夹并命名批次…</translation>
    </message>
    <message>
      <source>Import a folder…</source>
      <translation>导入文件夹…</translation>
    </message>
    <message>
      <source>Import a sheet</source>
      <translation>导入表格</translation>
    </message>
    <message>
      <source>Import files</source>
      <translation>导入文件</translation>
    </message>
    <message>
      <source>Import files…</source>
      <translation>导入文件…</translation>
    </message>
    <message>
      <source>Import the file into a Tropy project. It includes donors, places of storage and your own fields.</source>
      <translation>把该文件导入 Tropy 项目。文件中含有捐赠者、存放位置和您的自定义字段。</translation>
    </message>
    <message>
      <source>Import the file with Tropy's CSV plugin. It includes donors, places of storage and your own fields.</source>
      <translation>用 Tropy 的 CSV 插件导入该文件。文件中含有捐赠者、存放位置和您的自定义字段。</translation>
    </message>
    <message>
      <source>Import tickets…</source>
      <translation>导入工单…</translation>
    </message>
    <message>
      <source>Import {name}</source>
      <translation>导入 {name}</translation>
    </message>
    <message>
      <source>Imported</source>
      <translation>导入</translation>
    </message>
    <message>
      <source>Imported from {name}</source>
      <translation>导入自 {name}</translation>
    </message>
    <message>
      <source>Importing</source>
      <translation>正在导入</translation>
    </message>
    <message>
      <source>In CSV Import, set the multivalue separator to | and turn it on for every column. Map the column “file” to the media source Sideload.</source>
      <translation>在 CSV Import 中把多值分隔符设为 |，并为每一列启用。再把“file”列映射到媒体来源 Sideload。</translation>
    </message>
    <message>
      <source>In a variable</source>
      <translation>使用环境变量</translation>
    </message>
    <message>
      <source>In common: {reasons}</source>
      <translation>共同点：{reasons}</translation>
    </message>
    <message>
      <source>In the queue</source>
      <translation>在队列中</translation>
    </message>
    <message>
      <source>In the queue: {why} {suggestion}</source>
      <translation>在待复核中：{why}{suggestion}</translation>
    </message>
    <message>
      <source>In the sheet</source>
      <translation>表格中</translation>
    </message>
    <message>
      <source>In the system's keyring</source>
      <translation>存入系统密钥环</translation>
    </message>
    <message>
      <source>Inferred</source>
      <translation>推断</translation>
    </message>
    <message>
      <source>Input contract</source>
      <translation>输入约定</translation>
    </message>
    <message>
      <source>Inputs</source>
      <translation>输入材料</translation>
    </message>
    <message>
      <source>Install your company's authority in the system, or name it in SSL_CERT_FILE.</source>
      <translation>请把单位的根证书安装到系统中，或用 SSL_CERT_FILE 指定它。</translation>
    </message>
    <message>
      <source>Insufficient</source>
      <translation>证据不足</translation>
    </message>
    <message>
      <source>Insufficient evidence</source>
      <translation>证据不足</translation>
    </message>
    <message>
      <source>Into my own workspace</source>
      <translation>导入到我的工作区</translation>
    </message>
    <message>
      <source>Into the demo</source>
      <translation>导入到示例中</translation>
    </message>
    <message>
      <source>Into the series</source>
      <translation>存入系列</translation>
    </message>
    <message>
      <source>Irrelevant</source>
      <translation>无关</translation>
    </message>
    <message>
      <source>Is a directory</source>
      <translation>这是一个文件夹</translation>
    </message>
    <message>
      <source>It came back with the same summaries, and its label changed from {earlier} to {later}. Was the label corrected?</source>
      <translation>它再次提交时摘要相同，标注由“{earlier}”变为“{later}”。是更正了标注吗？</translation>
    </message>
    <message>
      <source>It can be restored from its automatic backup, with every decision made since. Imports and runs since the backup must be done again. The damaged file is kept.</source>
      <translation>可以从自动备份恢复，备份之后的所有决定也会找回；备份之后的导入和运行需要重做。损坏的文件会保留。</translation>
    </message>
    <message>
      <source>It cites no learnable ticket.</source>
      <translation>没有引用任何可学习的工单。</translation>
    </message>
    <message>
      <source>It gives the name “{name}”. Adopt that in the form, or vote again.</source>
      <translation>它给出的名称是“{name}”。可在表单中采用，或重新投票。</translation>
    </message>
    <message>
      <source>It has been given a tag.</source>
      <translation>该工单已有标记。</translation>
    </message>
    <message>
      <source>It is not an add, update, delete or merge.</source>
      <translation>不是新增、改写、删除或合并。</translation>
    </message>
    <message>
      <source>It is not in the form that was asked for: {cause}</source>
      <translation>不符合要求的格式：{cause}</translation>
    </message>
    <message>
      <source>It may be among the objects without a number: {count:,}.</source>
      <translation>可能在 {count:,} 件没有编号的藏品之中。</translation>
    </message>
    <message>
      <source>It names a ticket: {name}.</source>
      <translation>写入了工单号：{name}。</translation>
    </message>
    <message>
      <source>It passed, although a G0 point has no evidence.</source>
      <translation>判定为通过，但有 G0 要点缺少证据。</translation>
    </message>
    <message>
      <source>It repeats another proposal.</source>
      <translation>与另一条提案重复。</translation>
    </message>
    <message>
      <source>It repeats rule {key}.</source>
      <translation>与规则 {key} 重复。</translation>
    </message>
    <message>
      <source>It touches {key}, which only a person may change.</source>
      <translation>涉及 {key}，而它只能由人修改。</translation>
    </message>
    <message>
      <source>It uses Qt {version} and PySide under the LGPL, version 3.</source>
      <translation>本软件依据 LGPL 第 3 版使用 Qt {version} 和 PySide。</translation>
    </message>
    <message>
      <source>It uses third-state wording: “{words}”.</source>
      <translation>含有第三状态措辞：“{words}”。</translation>
    </message>
    <message>
      <source>It was in the queue of the imported run.</source>
      <translation>它在所导入运行的队列中。</translation>
    </message>
    <message>
      <source>It was queued by hand.</source>
      <translation>该工单由人工加入队列。</translation>
    </message>
    <message>
      <source>It works: {model} answered in {seconds} s.</source>
      <translation>连接正常：{model} 用时 {seconds} 秒作答。</translation>
    </message>
    <message>
      <source>It would let an explicit negative pass.</source>
      <translation>会放行明确负项。</translation>
    </message>
    <message>
      <source>It would let an explicit negative pass: {ticket} states one.</source>
      <translation>会放行明确负项：{ticket} 中就有。</translation>
    </message>
    <message>
      <source>Item</source>
      <translation>对象</translation>
    </message>
    <message>
      <source>Items given to two auditors</source>
      <translation>两人都审的比例</translation>
    </message>
    <message>
      <source>Items to review: {count:,}. Each auditor gets about {each:,}.</source>
      <translation>待复核 {count:,} 条，每人约 {each:,} 条。</translation>
    </message>
    <message>
      <source>Its log was made by a newer Reviewer, or by another program.</source>
      <translation>它的日志出自更新版本的 Reviewer，或者别的程序。</translation>
    </message>
    <message>
      <source>JSON</source>
      <translation>JSON</translation>
    </message>
    <message>
      <source>Japanese, CP932</source>
      <translation>日文，CP932</translation>
    </message>
    <message>
      <source>Join into one object</source>
      <translation>合并为一件</translation>
    </message>
    <message>
      <source>Join the views of {name}</source>
      <translation>合并 {name} 的各面</translation>
    </message>
    <message>
      <source>Judged by</source>
      <translation>判定方式</translation>
    </message>
    <message>
      <source>Judged by both: {both:,}. Pass to fail: {blocked:,}. Fail to pass: {passed:,}.</source>
      <translation>两次都判定的工单 {both:,} 个：通过改为不通过 {blocked:,} 个，不通过改为通过 {passed:,} 个。</translation>
    </message>
    <message>
      <source>Judging</source>
      <translation>正在判定</translation>
    </message>
    <message>
      <source>Keep as it is</source>
      <translation>原样保留</translation>
    </message>
    <message>
      <source>Keep consensus files elsewhere…</source>
      <translation>将共识文件存到别处…</translation>
    </message>
    <message>
      <source>Keep consensus files in {path}</source>
      <translation>将共识文件存到 {path}</translation>
    </message>
    <message>
      <source>Keep my values</source>
      <translation>保留我的值</translation>
    </message>
    <message>
      <source>Key</source>
      <translation>密钥</translation>
    </message>
    <message>
      <source>Keys</source>
      <translation>快捷键</translation>
    </message>
    <message>
      <source>Keys of the supporting tickets</source>
      <translation>可作依据的工单键</translation>
    </message>
    <message>
      <source>Keys…</source>
      <translation>快捷键…</translation>
    </message>
    <message>
      <source>Kind</source>
      <translation>类别</translation>
    </message>
    <message>
      <source>Label</source>
      <translation>标注</translation>
    </message>
    <message>
      <source>Label corrected to {label}</source>
      <translation>标注更正为{label}</translation>
    </message>
    <message>
      <source>Label match</source>
      <translation>标注一致率</translation>
    </message>
    <message>
      <source>Label noise</source>
      <translation>标注噪声</translation>
    </message>
    <message>
      <source>Label: fail</source>
      <translation>标注不通过</translation>
    </message>
    <message>
      <source>Label: pass</source>
      <translation>标注通过</translation>
    </message>
    <message>
      <source>Labels and verdicts</source>
      <translation>标注与判定</translation>
    </message>
    <message>
      <source>Labels are corrected in bulk only if every photo of the sample was shown.</source>
      <translation>只有样本的每张照片都显示过，才能批量更正标注。</translation>
    </message>
    <message>
      <source>Labels in the group</source>
      <translation>组内的火花</translation>
    </message>
    <message>
      <source>Labels on this page: {here:,}. To write in all: {count:,}.</source>
      <translation>本页 {here:,} 枚，共将写出 {count:,} 枚。</translation>
    </message>
    <message>
      <source>Labels written: {count:,}, in {path}</source>
      <translation>已写出 {count:,} 枚火花，位于 {path}</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>语言</translation>
    </message>
    <message>
      <source>Large viewer</source>
      <translation>大图查看</translation>
    </message>
    <message>
      <source>Later submission</source>
      <translation>较晚的提交</translation>
    </message>
    <message>
      <source>Layout</source>
      <translation>构图</translation>
    </message>
    <message>
      <source>Learned</source>
      <translation>学到的</translation>
    </message>
    <message>
      <source>Leave out</source>
      <translation>不导入</translation>
    </message>
    <message>
      <source>Leave the team</source>
      <translation>退出团队</translation>
    </message>
    <message>
      <source>Left: {count:,}</source>
      <translation>剩余：{count:,}</translation>
    </message>
    <message>
      <source>Length</source>
      <translation>长度</translation>
    </message>
    <message>
      <source>Level 1 violations</source>
      <translation>一级违规</translation>
    </message>
    <message>
      <source>Light</source>
      <translation>浅色</translation>
    </message>
    <message>
      <source>Limit</source>
      <translation>数值</translation>
    </message>
    <message>
      <source>Lines that were read</source>
      <translation>识别出的文字行</translation>
    </message>
    <message>
      <source>Link density is {value:g}, above {limit:g}.</source>
      <translation>链接密度为 {value:g}，高于 {limit:g}。</translation>
    </message>
    <message>
      <source>Link the photo folder…</source>
      <translation>关联照片文件夹…</translation>
    </message>
    <message>
      <source>Links</source>
      <translation>链接</translation>
    </message>
    <message>
      <source>List models</source>
      <translation>获取模型列表</translation>
    </message>
    <message>
      <source>Locate</source>
      <translation>定位</translation>
    </message>
    <message>
      <source>Locate…</source>
      <translation>定位…</translation>
    </message>
    <message>
      <source>Log</source>
      <translation>日志</translation>
    </message>
    <message>
      <source>Longest reply</source>
      <translation>回复长度上限</translation>
    </message>
    <message>
      <source>Look around with made-up tickets and matchbox labels. No model is needed.</source>
      <translation>用虚构的工单和火花熟悉一下，无需模型。</translation>
    </message>
    <message>
      <source>Look at every photo before you pass the ticket.</source>
      <translation>请先看完每张照片，再判为通过。</translation>
    </message>
    <message>
      <source>Look further down</source>
      <translation>向下看</translation>
    </message>
    <message>
      <source>Look further left</source>
      <translation>向左看</translation>
    </message>
    <message>
      <source>Look further right</source>
      <translation>向右看</translation>
    </message>
    <message>
      <source>Look further up</source>
      <translation>向上看</translation>
    </message>
    <message>
      <source>Looking for labels on page {at:,} of {total:,}…</source>
      <translation>正在查找火花：第 {at:,} 页，共 {total:,} 页…</translation>
    </message>
    <message>
      <source>Looking for photos</source>
      <translation>正在查找照片</translation>
    </message>
    <message>
      <source>Loose images</source>
      <translation>散件</translation>
    </message>
    <message>
      <source>Loose images belong to no series, so each keeps its own values.</source>
      <translation>散件不属于任何系列，各自保留自己的值。</translation>
    </message>
    <message>
      <source>Lowest agreement that a sample must prove</source>
      <translation>抽样一致率的下限须达到</translation>
    </message>
    <message>
      <source>Made-up sample data</source>
      <translation>虚构的示例数据</translation>
    </message>
    <message>
      <source>Major</source>
      <translation>主要</translation>
    </message>
    <message>
      <source>Make each an object</source>
      <translation>各作一件藏品</translation>
    </message>
    <message>
      <source>Manufacturer</source>
      <translation>厂商</translation>
    </message>
    <message>
      <source>Mark a spot on the photo</source>
      <translation>在照片上圈注</translation>
    </message>
    <message>
      <source>Menu</source>
      <translation>菜单</translation>
    </message>
    <message>
      <source>Merge</source>
      <translation>合并</translation>
    </message>
    <message>
      <source>Merge as</source>
      <translation>合并为</translation>
    </message>
    <message>
      <source>Merge colleagues' decisions</source>
      <translation>合并同事的决定</translation>
    </message>
    <message>
      <source>Merge colleagues' decisions…</source>
      <translation>合并同事的决定…</translation>
    </message>
    <message>
      <source>Merge spellings</source>
      <translation>合并写法</translation>
    </message>
    <message>
      <source>Merge spellings as {name}</source>
      <translation>将写法合并为 {name}</translation>
    </message>
    <message>
      <source>Merge spellings…</source>
      <translation>合并写法…</translation>
    </message>
    <message>
      <source>Merge the ticked spellings</source>
      <translation>合并勾选的写法</translation>
    </message>
    <message>
      <source>Merging</source>
      <translation>正在合并</translation>
    </message>
    <message>
      <source>Minor</source>
      <translation>次要</translation>
    </message>
    <message>
      <source>Missing</source>
      <translation>遗漏</translation>
    </message>
    <message>
      <source>Missing labels: {count:,}, in {path}</source>
      <translation>缺少的火花：{count:,}，已写入 {path}</translation>
    </message>
    <message>
      <source>Mission</source>
      <translation>任务</translation>
    </message>
    <message>
      <source>Mission for rows that have none</source>
      <translation>任务（行内未注明时）</translation>
    </message>
    <message>
      <source>Mistakes to send: {sent:,}. Calls: {calls:,}. Kept back for the replay: {kept:,}.</source>
      <translation>将发送 {sent:,} 个错例，调用 {calls:,} 次；留出 {kept:,} 个用于回放。</translation>
    </message>
    <message>
      <source>Mixed: no consensus</source>
      <translation>混合文件夹：不设共识</translation>
    </message>
    <message>
      <source>Model</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>Model call</source>
      <translation>模型调用</translation>
    </message>
    <message>
      <source>Model: {answer}?</source>
      <translation>模型：{answer}？</translation>
    </message>
    <message>
      <source>Models on the server: {count:,}.</source>
      <translation>服务器上有 {count:,} 个模型。</translation>
    </message>
    <message>
      <source>More labels match, and false passes do not rise.</source>
      <translation>标注一致的更多，且误放没有增加。</translation>
    </message>
    <message>
      <source>Most doubtful first</source>
      <translation>可疑的在前</translation>
    </message>
    <message>
      <source>Move (objects: {count:,})</source>
      <translation>移动（{count:,} 件）</translation>
    </message>
    <message>
      <source>Move the box</source>
      <translation>移动选框</translation>
    </message>
    <message>
      <source>Move the ticked labels ({count:,})</source>
      <translation>移动勾选的火花（{count:,}）</translation>
    </message>
    <message>
      <source>Move to a series…</source>
      <translation>移到系列…</translation>
    </message>
    <message>
      <source>Move to {name} (objects: {count:,})</source>
      <translation>移到 {name}（{count:,} 件）</translation>
    </message>
    <message>
      <source>Must go back, as a person decided</source>
      <translation>经人工确认需返场的</translation>
    </message>
    <message>
      <source>Must go back, checked or not</source>
      <translation>需返场的，无论是否复核过</translation>
    </message>
    <message>
      <source>Name</source>
      <translation>名称</translation>
    </message>
    <message>
      <source>Name of a new field</source>
      <translation>新字段的名称</translation>
    </message>
    <message>
      <source>Need review</source>
      <translation>待复核</translation>
    </message>
    <message>
      <source>Needs attention</source>
      <translation>需处理</translation>
    </message>
    <message>
      <source>Needs more information</source>
      <translation>信息不足</translation>
    </message>
    <message>
      <source>New</source>
      <translation>新</translation>
    </message>
    <message>
      <source>New group</source>
      <translation>新分组</translation>
    </message>
    <message>
      <source>New key</source>
      <translation>新快捷键</translation>
    </message>
    <message>
      <source>New series</source>
      <translation>新建系列</translation>
    </message>
    <message>
      <source>New series {name}</source>
      <translation>新建系列 {name}</translation>
    </message>
    <message>
      <source>New series…</source>
      <translation>新建系列…</translation>
    </message>
    <message>
      <source>Next example (→)</source>
      <translation>下一个示例（→）</translation>
    </message>
    <message>
      <source>Next object</source>
      <translation>下一件</translation>
    </message>
    <message>
      <source>Next page</source>
      <translation>下一页</translation>
    </message>
    <message>
      <source>Next pair (Page Down)</source>
      <translation>下一对 (Page Down)</translation>
    </message>
    <message>
      <source>Next pattern</source>
      <translation>下一类</translation>
    </message>
    <message>
      <source>Next photo</source>
      <translation>下一张照片</translation>
    </message>
    <message>
      <source>Next photo on the second side</source>
      <translation>另一侧的下一张照片</translation>
    </message>
    <message>
      <source>Next step for this pattern</source>
      <translation>这一类的下一步</translation>
    </message>
    <message>
      <source>Next view</source>
      <translation>下一面</translation>
    </message>
    <message>
      <source>No answer deletes or changes a scan.</source>
      <translation>任何判定都不会删除或改动扫描图。</translation>
    </message>
    <message>
      <source>No backend</source>
      <translation>未设置后端</translation>
    </message>
    <message>
      <source>No backend is called {name}. Saved backends: {known}</source>
      <translation>没有名为 {name} 的后端。已保存的后端：{known}</translation>
    </message>
    <message>
      <source>No backend yet</source>
      <translation>还没有后端</translation>
    </message>
    <message>
      <source>No backup could be used. Decisions recovered: {count:,}. Import the tickets again to see them.</source>
      <translation>没有完好的备份。已找回决定：{count:,}。重新导入工单后即可生效。</translation>
    </message>
    <message>
      <source>No check point was found in the G0 of {mission}.</source>
      <translation>无法从“{mission}”的 G0 得出检查要点。</translation>
    </message>
    <message>
      <source>No chosen series has a size, so its gaps are unknown. Set the size under the tree.</source>
      <translation>所选系列都没有填写全套枚数，因此不知道缺哪些。请在目录树下方填写。</translation>
    </message>
    <message>
      <source>No collection yet</source>
      <translation>尚未打开藏品集</translation>
    </message>
    <message>
      <source>No command has that name.</source>
      <translation>没有这个名称的命令。</translation>
    </message>
    <message>
      <source>No complete reply came within {seconds} seconds. Raise the deadline, or lower the concurrency.</source>
      <translation>{seconds} 秒内未收到完整回复。请延长时限，或降低并发数。</translation>
    </message>
    <message>
      <source>No consensus: each record keeps its own values</source>
      <translation>不使用共识：每条记录保留自己的值</translation>
    </message>
    <message>
      <source>No criterion that G0 lacks occurs in three or more reasons of the queue.</source>
      <translation>待复核工单的初审理由中，没有出现三次以上而 G0 又缺少的标准。</translation>
    </message>
    <message>
      <source>No duplicates were found</source>
      <translation>未发现重复</translation>
    </message>
    <message>
      <source>No evidence in any image</source>
      <translation>各图均无证据</translation>
    </message>
    <message>
      <source>No evidence that was understood</source>
      <translation>未能读出证据</translation>
    </message>
    <message>
      <source>No existing series is close.</source>
      <translation>现有系列中没有相近的。</translation>
    </message>
    <message>
      <source>No folder of photos is linked to this workspace.</source>
      <translation>此工作区尚未关联照片文件夹。</translation>
    </message>
    <message>
      <source>No key</source>
      <translation>不设快捷键</translation>
    </message>
    <message>
      <source>No key is saved for {backend}. Enter it in the backend's settings.</source>
      <translation>{backend} 尚未保存密钥，请在后端设置中输入。</translation>
    </message>
    <message>
      <source>No label</source>
      <translation>无标注</translation>
    </message>
    <message>
      <source>No labels were found on this page. You can draw boxes yourself.</source>
      <translation>本页没有找到火花。可以手动画框。</translation>
    </message>
    <message>
      <source>No labels were found on {path}. You can draw boxes in the window.</source>
      <translation>在 {path} 上没有找到火花。可以在窗口中手动画框。</translation>
    </message>
    <message>
      <source>No limit</source>
      <translation>不限</translation>
    </message>
    <message>
      <source>No manufacturer or country is spelled in more than one way.</source>
      <translation>没有哪个厂商或国家有多种写法。</translation>
    </message>
    <message>
      <source>No model</source>
      <translation>不用模型</translation>
    </message>
    <message>
      <source>No model is called. Drafts: {count:,}. Each consensus comes from a majority vote.</source>
      <translation>不调用模型。草稿：{count:,}。共识由多数投票得出。</translation>
    </message>
    <message>
      <source>No model is set up. Add one under Edit → Backends.</source>
      <translation>尚未设置模型。请在“编辑 → 后端”中添加。</translation>
    </message>
    <message>
      <source>No model was asked.</source>
      <translation>没有询问模型。</translation>
    </message>
    <message>
      <source>No model: make drafts</source>
      <translation>不用模型：生成草稿</translation>
    </message>
    <message>
      <source>No object matches.</source>
      <translation>没有符合条件的藏品。</translation>
    </message>
    <message>
      <source>No other series, and no other chosen label, is close.</source>
      <translation>其他系列和所选的其他火花中都没有相近的。</translation>
    </message>
    <message>
      <source>No photo</source>
      <translation>无照片</translation>
    </message>
    <message>
      <source>No photos found for this group.</source>
      <translation>未找到本组的照片。</translation>
    </message>
    <message>
      <source>No reason is on record. Ask the auditor.</source>
      <translation>没有记录原因，请询问审核员。</translation>
    </message>
    <message>
      <source>No record of {name} gives a value to vote on yet.</source>
      <translation>{name} 还没有可供投票的记录。</translation>
    </message>
    <message>
      <source>No reply</source>
      <translation>无回复</translation>
    </message>
    <message>
      <source>No scans were compared</source>
      <translation>没有比较任何扫描图</translation>
    </message>
    <message>
      <source>No scans yet</source>
      <translation>还没有扫描件</translation>
    </message>
    <message>
      <source>No section of dated work or study was recognised.</source>
      <translation>没有识别出带日期的工作或教育经历。</translation>
    </message>
    <message>
      <source>No such file or directory</source>
      <translation>文件或文件夹不存在</translation>
    </message>
    <message>
      <source>No summary</source>
      <translation>无摘要</translation>
    </message>
    <message>
      <source>No ticket matches</source>
      <translation>没有符合条件的工单</translation>
    </message>
    <message>
      <source>No usable evaluation. {cause}</source>
      <translation>没有可用的评审。{cause}</translation>
    </message>
    <message>
      <source>No usable evaluation: a Level 1 hit points at no real text.</source>
      <translation>没有可用的评审：有一条一级违规没有指向真实的文字。</translation>
    </message>
    <message>
      <source>No usable evaluation: the Critical dimension {name} is not backed by real text.</source>
      <translation>没有可用的评审：关键维度 {name} 没有真实的文字作依据。</translation>
    </message>
    <message>
      <source>No usable reply</source>
      <translation>无可用回复</translation>
    </message>
    <message>
      <source>No verdict</source>
      <translation>尚无判定</translation>
    </message>
    <message>
      <source>No. {number}</source>
      <translation>第 {number} 枚</translation>
    </message>
    <message>
      <source>No. {number}
missing</source>
      <translation>第 {number} 枚
缺</translation>
    </message>
    <message>
      <source>Noise found</source>
      <translation>发现的噪声</translation>
    </message>
    <message>
      <source>None</source>
      <translation>无</translation>
    </message>
    <message>
      <source>None that sees images</source>
      <translation>没有能看图的后端</translation>
    </message>
    <message>
      <source>None yet. A workspace is the folder that holds your work.</source>
      <translation>暂无。工作区就是保存您工作的文件夹。</translation>
    </message>
    <message>
      <source>Not a directory</source>
      <translation>这不是文件夹</translation>
    </message>
    <message>
      <source>Not applied</source>
      <translation>未应用</translation>
    </message>
    <message>
      <source>Not broken down</source>
      <translation>不细分</translation>
    </message>
    <message>
      <source>Not catalogued</source>
      <translation>未编目</translation>
    </message>
    <message>
      <source>Not checked</source>
      <translation>未复核</translation>
    </message>
    <message>
      <source>Not found: {path}</source>
      <translation>未找到：{path}</translation>
    </message>
    <message>
      <source>Not noise</source>
      <translation>非噪声</translation>
    </message>
    <message>
      <source>Not read as scans: {names}</source>
      <translation>未作为扫描件读取：{names}</translation>
    </message>
    <message>
      <source>Not read as scans: {names}, and {more:,} more.</source>
      <translation>未作为扫描件读取：{names}，另有 {more:,} 个。</translation>
    </message>
    <message>
      <source>Not seen</source>
      <translation>未见</translation>
    </message>
    <message>
      <source>Not understood</source>
      <translation>未读懂</translation>
    </message>
    <message>
      <source>Note</source>
      <translation>备注</translation>
    </message>
    <message>
      <source>Note (press {key}; Enter saves)</source>
      <translation>备注（按 {key}；回车保存）</translation>
    </message>
    <message>
      <source>Note removed</source>
      <translation>已删除备注</translation>
    </message>
    <message>
      <source>Notes</source>
      <translation>备注</translation>
    </message>
    <message>
      <source>Nothing about G0 changed.</source>
      <translation>与 G0 有关的内容没有变化。</translation>
    </message>
    <message>
      <source>Nothing answers at {host}. Start the server, or check the port.</source>
      <translation>{host} 没有响应。请启动服务器，或检查端口。</translation>
    </message>
    <message>
      <source>Nothing close</source>
      <translation>没有相近的</translation>
    </message>
    <message>
      <source>Nothing has been proposed yet.</source>
      <translation>还没有提案。</translation>
    </message>
    <message>
      <source>Nothing is left to review in this pattern.</source>
      <translation>这一类已全部处理。</translation>
    </message>
    <message>
      <source>Nothing to measure it on</source>
      <translation>没有可统计的工单</translation>
    </message>
    <message>
      <source>Nothing to review here</source>
      <translation>这里没有待复核的条目</translation>
    </message>
    <message>
      <source>Nothing was pasted, because the cells do not fit here. Rows: {rows:,}. Columns: {columns:,}.</source>
      <translation>此处放不下这些单元格，因此没有粘贴。行数：{rows:,}，列数：{columns:,}。</translation>
    </message>
    <message>
      <source>Nothing yet. The checklist and the phrases to ignore have not changed.</source>
      <translation>暂无：要点和忽略的短语都没有变。</translation>
    </message>
    <message>
      <source>Nothing: one list</source>
      <translation>不拆分</translation>
    </message>
    <message>
      <source>Now</source>
      <translation>现值</translation>
    </message>
    <message>
      <source>Now unsure: {count:,}.</source>
      <translation>变为没把握：{count:,} 个。</translation>
    </message>
    <message>
      <source>Number in series</source>
      <translation>系列内序号</translation>
    </message>
    <message>
      <source>Number of candidates to choose from</source>
      <translation>供选择的候选数</translation>
    </message>
    <message>
      <source>Number of copies</source>
      <translation>件数</translation>
    </message>
    <message>
      <source>Number used twice</source>
      <translation>编号重复</translation>
    </message>
    <message>
      <source>Object</source>
      <translation>藏品</translation>
    </message>
    <message>
      <source>Objects</source>
      <translation>藏品</translation>
    </message>
    <message>
      <source>Objects exported: {count:,}, to {path}</source>
      <translation>已将 {count:,} 件藏品导出到 {path}</translation>
    </message>
    <message>
      <source>Objects that differ from the series: {count:,}</source>
      <translation>与系列不一致的藏品：{count:,}</translation>
    </message>
    <message>
      <source>Objects: {count:,}</source>
      <translation>共 {count:,} 件</translation>
    </message>
    <message>
      <source>Objects: {count:,}. Values that this replaces: {replaced:,}.</source>
      <translation>共 {count:,} 件，将替换 {replaced:,} 个已有的值。</translation>
    </message>
    <message>
      <source>Of these, in bulk</source>
      <translation>其中批量</translation>
    </message>
    <message>
      <source>Older</source>
      <translation>更早</translation>
    </message>
    <message>
      <source>Omeka S gets the scans without your rotations.</source>
      <translation>Omeka S 得到的扫描件不含您所做的旋转。</translation>
    </message>
    <message>
      <source>One design, with other colours, text or paper.</source>
      <translation>图案相同，但颜色、文字或纸张不同。</translation>
    </message>
    <message>
      <source>One name per line</source>
      <translation>每行一个名字</translation>
    </message>
    <message>
      <source>One phrase per line. A fault that contains one of these phrases is ignored.</source>
      <translation>每行一条。含有这些短语的负项不会导致不通过。</translation>
    </message>
    <message>
      <source>Only G0 is sent.</source>
      <translation>只发送 G0。</translation>
    </message>
    <message>
      <source>Only a model uses these rules; the built-in rules do not. Reflection can change only the learned rules.</source>
      <translation>这些规则会交给模型；内置规则不使用它们。反思只能改动学到的规则。</translation>
    </message>
    <message>
      <source>Only disagreements are left</source>
      <translation>只剩分歧了</translation>
    </message>
    <message>
      <source>Only if</source>
      <translation>前提</translation>
    </message>
    <message>
      <source>Only its first {count} views were sent.</source>
      <translation>只发送了前 {count} 个面。</translation>
    </message>
    <message>
      <source>Only objects of one folder can be joined.</source>
      <translation>只能合并同一文件夹中的藏品。</translation>
    </message>
    <message>
      <source>Only reformatted by the spreadsheet</source>
      <translation>只是表格软件改了写法</translation>
    </message>
    <message>
      <source>Only the first {count:,} problems are listed.</source>
      <translation>仅列出前 {count:,} 个问题。</translation>
    </message>
    <message>
      <source>Open</source>
      <translation>打开</translation>
    </message>
    <message>
      <source>Open a collection</source>
      <translation>打开藏品集</translation>
    </message>
    <message>
      <source>Open a collection…</source>
      <translation>打开藏品集…</translation>
    </message>
    <message>
      <source>Open a folder of scans, or drop one here. Each folder inside it is a series.</source>
      <translation>打开扫描件文件夹，或把它拖到这里。其中每个子文件夹是一个系列。</translation>
    </message>
    <message>
      <source>Open a folder…</source>
      <translation>打开文件夹…</translation>
    </message>
    <message>
      <source>Open a page…</source>
      <translation>打开网页…</translation>
    </message>
    <message>
      <source>Open a saved page or a request. Rules choose the element that holds the résumé. A model is asked only if the rules are unsure.</source>
      <translation>请打开保存的网页或请求文件。简历容器由规则选定，只有难分高下时才问模型。</translation>
    </message>
    <message>
      <source>Open one person's résumé, and save that page.</source>
      <translation>请打开某一个人的简历，再保存那个页面。</translation>
    </message>
    <message>
      <source>Open or create a workspace</source>
      <translation>打开或新建工作区</translation>
    </message>
    <message>
      <source>Open or create a workspace…</source>
      <translation>打开或新建工作区…</translation>
    </message>
    <message>
      <source>Open proposal</source>
      <translation>待处理</translation>
    </message>
    <message>
      <source>Open the collection first, and then import its sheet.</source>
      <translation>请先打开藏品集，再导入它的表格。</translation>
    </message>
    <message>
      <source>Open the demo</source>
      <translation>打开示例</translation>
    </message>
    <message>
      <source>Open the log folder</source>
      <translation>打开日志文件夹</translation>
    </message>
    <message>
      <source>Opening…</source>
      <translation>正在打开…</translation>
    </message>
    <message>
      <source>Open…</source>
      <translation>打开…</translation>
    </message>
    <message>
      <source>Options</source>
      <translation>请求参数</translation>
    </message>
    <message>
      <source>Order</source>
      <translation>排序</translation>
    </message>
    <message>
      <source>Original text</source>
      <translation>原文</translation>
    </message>
    <message>
      <source>Other</source>
      <translation>其他</translation>
    </message>
    <message>
      <source>Other decisions</source>
      <translation>其他决定</translation>
    </message>
    <message>
      <source>Other submission</source>
      <translation>另一次提交</translation>
    </message>
    <message>
      <source>Others with the same evidence: {count}. Labelled pass: {passes:,}, fail: {fails:,}.</source>
      <translation>另有 {count} 条的证据与此相同：标注通过 {passes:,} 条，不通过 {fails:,} 条。</translation>
    </message>
    <message>
      <source>Out of scope</source>
      <translation>范围外负项</translation>
    </message>
    <message>
      <source>Out-of-scope negative</source>
      <translation>范围外负项</translation>
    </message>
    <message>
      <source>Output</source>
      <translation>输出</translation>
    </message>
    <message>
      <source>Outside the sample, {count:,} of this pattern were given another tag.</source>
      <translation>在样本之外，这一类有 {count:,} 条被标为别的。</translation>
    </message>
    <message>
      <source>Own verdict</source>
      <translation>人工判定</translation>
    </message>
    <message>
      <source>Own verdict withdrawn</source>
      <translation>已撤回人工判定</translation>
    </message>
    <message>
      <source>Own verdict: {verdict}</source>
      <translation>人工判定：{verdict}</translation>
    </message>
    <message>
      <source>Page</source>
      <translation>网页</translation>
    </message>
    <message>
      <source>Pages</source>
      <translation>网页</translation>
    </message>
    <message>
      <source>Pages with no box: {count:,}.</source>
      <translation>有 {count:,} 页没有选框。</translation>
    </message>
    <message>
      <source>Pair {number:,} of {count:,}</source>
      <translation>第 {number:,} 对，共 {count:,} 对</translation>
    </message>
    <message>
      <source>Parallel calls</source>
      <translation>并发数</translation>
    </message>
    <message>
      <source>Pass</source>
      <translation>通过</translation>
    </message>
    <message>
      <source>Pass / fail labels</source>
      <translation>标注通过/不通过</translation>
    </message>
    <message>
      <source>Pass lacks evidence</source>
      <translation>通过但缺证据</translation>
    </message>
    <message>
      <source>Pass overruled</source>
      <translation>通过被否决</translation>
    </message>
    <message>
      <source>Pass rate</source>
      <translation>通过率</translation>
    </message>
    <message>
      <source>Passes checked: {checked:,}. Not confirmed: {wrong:,}. Up to {most:,} of the {passes:,} automatic passes ({share:.1%}) may be wrong.</source>
      <translation>已抽检的通过工单：{checked:,}。未能确认：{wrong:,}。{passes:,} 个自动通过的工单中，最多可能有 {most:,} 个（{share:.1%}）是错的。</translation>
    </message>
    <message>
      <source>Passes that have come or changed since the draw: {count:,}.</source>
      <translation>抽样之后新增或变动的通过工单：{count:,}。</translation>
    </message>
    <message>
      <source>Password</source>
      <translation>密码</translation>
    </message>
    <message>
      <source>Past the size: {numbers}.</source>
      <translation>超出全套枚数：{numbers}。</translation>
    </message>
    <message>
      <source>Paste</source>
      <translation>粘贴</translation>
    </message>
    <message>
      <source>Paste the key, or leave this empty to keep the saved key</source>
      <translation>粘贴密钥；留空则沿用已保存的密钥</translation>
    </message>
    <message>
      <source>Paste the text to judge, or open text files or a request.</source>
      <translation>粘贴要评审的文字，或打开文本文件、请求文件。</translation>
    </message>
    <message>
      <source>Patterns</source>
      <translation>类型</translation>
    </message>
    <message>
      <source>Patterns cannot be found in a read-only workspace.</source>
      <translation>只有可写入的工作区才能归纳类型。</translation>
    </message>
    <message>
      <source>Pause</source>
      <translation>暂停</translation>
    </message>
    <message>
      <source>Permission denied</source>
      <translation>没有权限</translation>
    </message>
    <message>
      <source>Permission denied. If another program has it open, close it there and try again.</source>
      <translation>没有权限。如果其他程序正打开着它，请先在该程序中关闭，然后重试。</translation>
    </message>
    <message>
      <source>Photo</source>
      <translation>照片</translation>
    </message>
    <message>
      <source>Photo {number} is missing.</source>
      <translation>缺少图{number}。</translation>
    </message>
    <message>
      <source>Photo {number}: {fault}</source>
      <translation>图{number}：{fault}</translation>
    </message>
    <message>
      <source>Photos</source>
      <translation>照片</translation>
    </message>
    <message>
      <source>Photos are already being summarised in this workspace, by another window or command.</source>
      <translation>另一个窗口或命令正在此工作区中生成摘要。</translation>
    </message>
    <message>
      <source>Photos checked: {photos:,}, of which new: {new:,}. Reused: {reused:,}. Blurred: {blurred:,}. Too dark: {dark:,}. Unreadable: {unreadable:,}.</source>
      <translation>已检查照片 {photos:,} 张，其中新照片 {new:,} 张。重复使用：{reused:,}。模糊：{blurred:,}。过暗：{dark:,}。无法读取：{unreadable:,}。</translation>
    </message>
    <message>
      <source>Photos missing</source>
      <translation>照片不全</translation>
    </message>
    <message>
      <source>Photos that the model looked at: {count:,}. Tickets that have no photo: {without:,}.</source>
      <translation>模型查看的照片：{count:,}。没有照片的工单：{without:,}。</translation>
    </message>
    <message>
      <source>Photos to compare again, when a look-alike can be opened: {count:,}.</source>
      <translation>有 {count:,} 张照片要等相似的照片能打开后再比对。</translation>
    </message>
    <message>
      <source>Photos' names</source>
      <translation>照片文件名</translation>
    </message>
    <message>
      <source>Photos: {photos}. Summaries: {summaries}. They are paired in order, and may not belong together.</source>
      <translation>照片 {photos} 张，摘要 {summaries} 条。现按顺序配对，可能并不对应。</translation>
    </message>
    <message>
      <source>Phrases to ignore</source>
      <translation>忽略的短语</translation>
    </message>
    <message>
      <source>Picture</source>
      <translation>图片</translation>
    </message>
    <message>
      <source>Place of storage</source>
      <translation>存放位置</translation>
    </message>
    <message>
      <source>Point missing</source>
      <translation>要点缺证据</translation>
    </message>
    <message>
      <source>Points that the model proposes: {count}.</source>
      <translation>模型拟定了 {count} 个要点。</translation>
    </message>
    <message>
      <source>Pre-filled</source>
      <translation>自动预填</translation>
    </message>
    <message>
      <source>Preparing the sample</source>
      <translation>正在准备示例</translation>
    </message>
    <message>
      <source>Presence</source>
      <translation>存在</translation>
    </message>
    <message>
      <source>Present: {count:,} of {size:,}.</source>
      <translation>全套 {size:,} 枚，已有 {count:,} 枚。</translation>
    </message>
    <message>
      <source>Press Enter to run the command. Grey commands need another panel or a selection.</source>
      <translation>按回车执行。灰色命令需要切换面板或先选中内容。</translation>
    </message>
    <message>
      <source>Preview</source>
      <translation>预览</translation>
    </message>
    <message>
      <source>Preview it in G0…</source>
      <translation>在 G0 中预览…</translation>
    </message>
    <message>
      <source>Preview…</source>
      <translation>预览…</translation>
    </message>
    <message>
      <source>Previous attempt</source>
      <translation>上一次尝试</translation>
    </message>
    <message>
      <source>Previous example (←)</source>
      <translation>上一个示例（←）</translation>
    </message>
    <message>
      <source>Previous object</source>
      <translation>上一件</translation>
    </message>
    <message>
      <source>Previous page</source>
      <translation>上一页</translation>
    </message>
    <message>
      <source>Previous pair (Page Up)</source>
      <translation>上一对 (Page Up)</translation>
    </message>
    <message>
      <source>Previous photo</source>
      <translation>上一张照片</translation>
    </message>
    <message>
      <source>Process</source>
      <translation>过程</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>进度</translation>
    </message>
    <message>
      <source>Prohibition</source>
      <translation>禁止</translation>
    </message>
    <message>
      <source>Prompt</source>
      <translation>提示词</translation>
    </message>
    <message>
      <source>Proposals</source>
      <translation>提案</translation>
    </message>
    <message>
      <source>Proposals: {proposed:,}. Rejected by the constraints: {refused:,}. Sent to the queue: {referred:,}.</source>
      <translation>提案 {proposed:,} 条，被约束拒绝 {refused:,} 条；{referred:,} 条工单转入队列。</translation>
    </message>
    <message>
      <source>Questions</source>
      <translation>待澄清的问题</translation>
    </message>
    <message>
      <source>Queue</source>
      <translation>队列</translation>
    </message>
    <message>
      <source>Queue items that have no tag yet.</source>
      <translation>队列中尚未标记的条目。</translation>
    </message>
    <message>
      <source>Quit</source>
      <translation>退出</translation>
    </message>
    <message>
      <source>Rank {place} of {count}</source>
      <translation>{count} 个中排第 {place}</translation>
    </message>
    <message>
      <source>Rate</source>
      <translation>指标</translation>
    </message>
    <message>
      <source>Rates</source>
      <translation>各项比率</translation>
    </message>
    <message>
      <source>Read as {encoding}</source>
      <translation>按此编码读取：{encoding}</translation>
    </message>
    <message>
      <source>Read by a model</source>
      <translation>模型读出</translation>
    </message>
    <message>
      <source>Read the text</source>
      <translation>识别文字</translation>
    </message>
    <message>
      <source>Read-only file system</source>
      <translation>文件系统为只读</translation>
    </message>
    <message>
      <source>Reading the records…</source>
      <translation>正在读取记录…</translation>
    </message>
    <message>
      <source>Reading the sheet…</source>
      <translation>正在读取表格…</translation>
    </message>
    <message>
      <source>Reason</source>
      <translation>理由</translation>
    </message>
    <message>
      <source>Reason for this change</source>
      <translation>修改理由</translation>
    </message>
    <message>
      <source>Reason, or what the crew must do</source>
      <translation>理由，或要求班组做的事</translation>
    </message>
    <message>
      <source>Recent workspaces</source>
      <translation>最近的工作区</translation>
    </message>
    <message>
      <source>Records</source>
      <translation>记录</translation>
    </message>
    <message>
      <source>Records and consensus files that are damaged or missing are taken from the latest backup. No other file is changed.</source>
      <translation>已损坏或丢失的记录和共识文件将从最近的备份恢复，其他文件保持不变。</translation>
    </message>
    <message>
      <source>Records cannot be saved in {path}: {cause}</source>
      <translation>无法在 {path} 保存记录：{cause}</translation>
    </message>
    <message>
      <source>Records without this consensus: {count:,}</source>
      <translation>尚未应用此共识的记录：{count:,}</translation>
    </message>
    <message>
      <source>Redo</source>
      <translation>重做</translation>
    </message>
    <message>
      <source>Redo finished records too (keep edited values)</source>
      <translation>已完成的记录也重做（保留编辑过的值）</translation>
    </message>
    <message>
      <source>Redone: {what}</source>
      <translation>已重做：{what}</translation>
    </message>
    <message>
      <source>Reflect</source>
      <translation>反思</translation>
    </message>
    <message>
      <source>Reflected on by</source>
      <translation>反思所用模型</translation>
    </message>
    <message>
      <source>Reflecting</source>
      <translation>正在反思</translation>
    </message>
    <message>
      <source>Reflection</source>
      <translation>反思</translation>
    </message>
    <message>
      <source>Reflection found nothing in its summaries that explains its label.</source>
      <translation>反思在它的摘要中找不到能解释其标注的内容。</translation>
    </message>
    <message>
      <source>Reflect…</source>
      <translation>反思…</translation>
    </message>
    <message>
      <source>Regroup {name}</source>
      <translation>更改 {name} 的分组方式</translation>
    </message>
    <message>
      <source>Reject</source>
      <translation>拒绝</translation>
    </message>
    <message>
      <source>Rejected</source>
      <translation>已拒绝</translation>
    </message>
    <message>
      <source>Rejected: {cause}</source>
      <translation>已拒绝：{cause}</translation>
    </message>
    <message>
      <source>Remark</source>
      <translation>备注</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>删除</translation>
    </message>
    <message>
      <source>Remove the answer</source>
      <translation>删除回答</translation>
    </message>
    <message>
      <source>Remove the box</source>
      <translation>删除选框</translation>
    </message>
    <message>
      <source>Remove the tag</source>
      <translation>清除标记</translation>
    </message>
    <message>
      <source>Remove this candidate?</source>
      <translation>移除这个候选？</translation>
    </message>
    <message>
      <source>Remove this field</source>
      <translation>移除此字段</translation>
    </message>
    <message>
      <source>Rename</source>
      <translation>重命名</translation>
    </message>
    <message>
      <source>Rename the series…</source>
      <translation>重命名系列…</translation>
    </message>
    <message>
      <source>Rename {old} to {new}</source>
      <translation>把 {old} 重命名为 {new}</translation>
    </message>
    <message>
      <source>Reopened</source>
      <translation>重新待复核</translation>
    </message>
    <message>
      <source>Reopened or changed</source>
      <translation>重新待复核或已变更</translation>
    </message>
    <message>
      <source>Replace</source>
      <translation>替换</translation>
    </message>
    <message>
      <source>Replace the model's vote with a majority vote of all the records?</source>
      <translation>要用全部记录的多数投票替换模型的投票吗？</translation>
    </message>
    <message>
      <source>Replace what is in the form?</source>
      <translation>替换表单中现有的内容？</translation>
    </message>
    <message>
      <source>Replace your edited checklist with the model's?</source>
      <translation>要用模型拟定的清单替换您编辑过的清单吗？</translation>
    </message>
    <message>
      <source>Replaced by Reviewer</source>
      <translation>由 Reviewer 替换</translation>
    </message>
    <message>
      <source>Replaced by its corrected label</source>
      <translation>已由更正后的标注取代</translation>
    </message>
    <message>
      <source>Replay</source>
      <translation>回放</translation>
    </message>
    <message>
      <source>Replay it under the present guidance first.</source>
      <translation>请先在现行指引下回放。</translation>
    </message>
    <message>
      <source>Replaying</source>
      <translation>正在回放</translation>
    </message>
    <message>
      <source>Reply</source>
      <translation>回复</translation>
    </message>
    <message>
      <source>Reset all keys</source>
      <translation>全部恢复默认</translation>
    </message>
    <message>
      <source>Reset zoom and brightness</source>
      <translation>重置缩放和亮度</translation>
    </message>
    <message>
      <source>Restore</source>
      <translation>恢复</translation>
    </message>
    <message>
      <source>Restore from the backup</source>
      <translation>从备份恢复</translation>
    </message>
    <message>
      <source>Restore records from the backup…</source>
      <translation>从备份恢复记录…</translation>
    </message>
    <message>
      <source>Restore this version</source>
      <translation>回到此版本</translation>
    </message>
    <message>
      <source>Restored from the backup of {time}. Decisions made since, and put back: {count:,}. Anything imported or run since then must be done again.</source>
      <translation>已从 {time} 的备份恢复。找回此后的决定：{count:,}。此后导入或运行的内容需要重做。</translation>
    </message>
    <message>
      <source>Restoring the workspace…</source>
      <translation>正在恢复工作区…</translation>
    </message>
    <message>
      <source>Resume</source>
      <translation>继续</translation>
    </message>
    <message>
      <source>Retake list</source>
      <translation>补拍清单</translation>
    </message>
    <message>
      <source>Retake list…</source>
      <translation>补拍清单…</translation>
    </message>
    <message>
      <source>Retry…</source>
      <translation>重试…</translation>
    </message>
    <message>
      <source>Revert</source>
      <translation>还原</translation>
    </message>
    <message>
      <source>Revert to “{value}”</source>
      <translation>还原为“{value}”</translation>
    </message>
    <message>
      <source>Review</source>
      <translation>复核</translation>
    </message>
    <message>
      <source>Reviewer needs PostgreSQL 14 or newer.</source>
      <translation>Reviewer 需要 PostgreSQL 14 或更新的版本。</translation>
    </message>
    <message>
      <source>Reword</source>
      <translation>改写</translation>
    </message>
    <message>
      <source>Rights</source>
      <translation>权利说明</translation>
    </message>
    <message>
      <source>Risk</source>
      <translation>风险</translation>
    </message>
    <message>
      <source>Rotate left</source>
      <translation>向左旋转</translation>
    </message>
    <message>
      <source>Rotate right</source>
      <translation>向右旋转</translation>
    </message>
    <message>
      <source>Rotate {name}</source>
      <translation>旋转 {name}</translation>
    </message>
    <message>
      <source>Row key (do not edit)</source>
      <translation>行标识（请勿修改）</translation>
    </message>
    <message>
      <source>Row {number}</source>
      <translation>第 {number} 行</translation>
    </message>
    <message>
      <source>Row {row} of the team's log was passed over: {cause}</source>
      <translation>已跳过团队日志的第 {row} 行：{cause}</translation>
    </message>
    <message>
      <source>Row {row}, column {column}: the text was cut at {limit:,} characters, the most that a cell holds.</source>
      <translation>第 {row} 行第 {column} 列：文本在 {limit:,} 个字符处被截断，这是单元格的上限。</translation>
    </message>
    <message>
      <source>Rows copied: {count:,}.</source>
      <translation>已复制 {count:,} 行。</translation>
    </message>
    <message>
      <source>Rows read: {rows:,}. Changes: {changes:,}.</source>
      <translation>已读取 {rows:,} 行，改动 {changes:,} 处。</translation>
    </message>
    <message>
      <source>Rows without a row key: {count:,}. The sheet is from an earlier release, or its keys were changed or deleted. It is unknown what those rows held at export, so their differences are applied only if you choose them in the window.</source>
      <translation>没有行标识的行：{count:,}。该表来自较早的版本，或行标识已被修改、删除。无法知道这些行导出时的内容，因此其中的差异只有在窗口中勾选后才会应用。</translation>
    </message>
    <message>
      <source>Rubric</source>
      <translation>评分表</translation>
    </message>
    <message>
      <source>Rule</source>
      <translation>规则</translation>
    </message>
    <message>
      <source>Rule {key}</source>
      <translation>规则 {key}</translation>
    </message>
    <message>
      <source>Rules</source>
      <translation>规则</translation>
    </message>
    <message>
      <source>Run</source>
      <translation>运行</translation>
    </message>
    <message>
      <source>Run…</source>
      <translation>运行…</translation>
    </message>
    <message>
      <source>Same as the system</source>
      <translation>跟随系统</translation>
    </message>
    <message>
      <source>Same group</source>
      <translation>同组工单</translation>
    </message>
    <message>
      <source>Same number</source>
      <translation>编号重复</translation>
    </message>
    <message>
      <source>Sample</source>
      <translation>样本</translation>
    </message>
    <message>
      <source>Sample: {done} of {size} tagged.</source>
      <translation>样本：已标记 {done}/{size}。</translation>
    </message>
    <message>
      <source>Sampled tickets that were tagged without all their photos shown: {unseen} of {size}. So no label can be corrected in bulk.</source>
      <translation>抽样的 {size} 个工单中，有 {unseen} 个在标记时没有显示过全部照片，因此不能批量更正标注。</translation>
    </message>
    <message>
      <source>Samples per series</source>
      <translation>每个系列的样本数</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>保存</translation>
    </message>
    <message>
      <source>Save all edits</source>
      <translation>保存全部修改</translation>
    </message>
    <message>
      <source>Save all {count:,}</source>
      <translation>全部保存（{count:,}）</translation>
    </message>
    <message>
      <source>Save as JSON…</source>
      <translation>另存为 JSON…</translation>
    </message>
    <message>
      <source>Save the text…</source>
      <translation>保存文字…</translation>
    </message>
    <message>
      <source>Save this filter…</source>
      <translation>保存当前筛选…</translation>
    </message>
    <message>
      <source>Saved filters</source>
      <translation>已保存的筛选</translation>
    </message>
    <message>
      <source>Saved value</source>
      <translation>已保存的值</translation>
    </message>
    <message>
      <source>Saved: {what}</source>
      <translation>已保存：{what}</translation>
    </message>
    <message>
      <source>Saving</source>
      <translation>正在保存</translation>
    </message>
    <message>
      <source>Say in Chinese what must be seen, and in what state.</source>
      <translation>写明需要检测到什么，以及应处于什么状态。</translation>
    </message>
    <message>
      <source>Scaled-down copies of the photos are sent, with whatever is stamped on them, and G0. Ids, file names, labels and reasons are not.</source>
      <translation>会发送照片的缩小副本（含照片上的水印）和 G0。不发送编号、文件名、标注和初审理由。</translation>
    </message>
    <message>
      <source>Scaled-down copies of the photos are sent, with whatever is stamped on them, and the names of the things in G0. Ids, file names and labels are not.</source>
      <translation>会发送照片的缩小副本（含照片上的水印）和 G0 中物件的名称。不发送编号、文件名和标注。</translation>
    </message>
    <message>
      <source>Scaled-down copies of the scans are sent. File names, accession numbers, rights and notes are not.</source>
      <translation>会发送缩小后的扫描件。不会发送文件名、登记号、权利说明和备注。</translation>
    </message>
    <message>
      <source>Scan changed</source>
      <translation>扫描件已变</translation>
    </message>
    <message>
      <source>Scans</source>
      <translation>扫描件</translation>
    </message>
    <message>
      <source>Scans cannot be moved while cataloguing is running.</source>
      <translation>编目进行期间不能移动扫描件。</translation>
    </message>
    <message>
      <source>Scans compared: {count:,}. Pairs without an answer: {left:,}.</source>
      <translation>已比较扫描图：{count:,} 张。尚未判定：{left:,} 对。</translation>
    </message>
    <message>
      <source>Scans that could not be compared: {count:,}.</source>
      <translation>无法比较的扫描图：{count:,} 张。</translation>
    </message>
    <message>
      <source>Scans that have changed, and may show another label: {count:,}</source>
      <translation>内容已变、可能是另一枚火花的扫描件：{count:,}</translation>
    </message>
    <message>
      <source>Score</source>
      <translation>得分</translation>
    </message>
    <message>
      <source>Score {score} of {most}; {threshold} is needed.</source>
      <translation>得 {score} 分，满分 {most}；{threshold} 分及格。</translation>
    </message>
    <message>
      <source>Scoring</source>
      <translation>计分</translation>
    </message>
    <message>
      <source>Scroll until the whole résumé has loaded, close any pop-up, and collect the page again, with more anchors if need be.</source>
      <translation>请滚动到整份简历加载完，关掉弹窗，再重新采集网页；必要时扩大锚点。</translation>
    </message>
    <message>
      <source>Search</source>
      <translation>搜索</translation>
    </message>
    <message>
      <source>Search by id or words</source>
      <translation>按编号或文字搜索</translation>
    </message>
    <message>
      <source>Search ids, summaries, reasons and notes</source>
      <translation>搜索编号、摘要、理由和备注</translation>
    </message>
    <message>
      <source>Search the records</source>
      <translation>搜索记录</translation>
    </message>
    <message>
      <source>Searching…</source>
      <translation>正在查找…</translation>
    </message>
    <message>
      <source>Second look</source>
      <translation>二次看图</translation>
    </message>
    <message>
      <source>Second look (needs images)</source>
      <translation>二次看图（需要图像）</translation>
    </message>
    <message>
      <source>Second look at the queue…</source>
      <translation>对待复核工单二次看图…</translation>
    </message>
    <message>
      <source>Second look at this item</source>
      <translation>对此项二次看图</translation>
    </message>
    <message>
      <source>Second look by {model}</source>
      <translation>二次看图：{model}</translation>
    </message>
    <message>
      <source>Seen {shown} of {total}</source>
      <translation>已看 {shown}/{total}</translation>
    </message>
    <message>
      <source>Seen, but not in the required state</source>
      <translation>已见，但未见所要求的状态</translation>
    </message>
    <message>
      <source>Selected: {count:,}. Each needs one call, or two if the first reply is rejected. Those that already have a critique need none.</source>
      <translation>已选 {count:,} 条。每条调用一次，退回重答的调用两次；评审过的不再调用。</translation>
    </message>
    <message>
      <source>Selected: {count:,}. This form edits only one of them.</source>
      <translation>已选：{count:,}。此表单只编辑其中一件。</translation>
    </message>
    <message>
      <source>Send</source>
      <translation>发送</translation>
    </message>
    <message>
      <source>Send only the tickets that the built-in rules do not understand</source>
      <translation>只发送内置规则未读懂的工单</translation>
    </message>
    <message>
      <source>Sent: {sent_tickets:,} tickets, {sent_decisions:,} decisions. Fetched: {tickets:,} tickets, {decisions:,} decisions.</source>
      <translation>已发送：工单 {sent_tickets:,} 个，决定 {sent_decisions:,} 条。已取回：工单 {tickets:,} 个，决定 {decisions:,} 条。</translation>
    </message>
    <message>
      <source>Separate objects</source>
      <translation>各自独立的藏品</translation>
    </message>
    <message>
      <source>Separate several with ;</source>
      <translation>多个值用分号隔开</translation>
    </message>
    <message>
      <source>Series</source>
      <translation>系列</translation>
    </message>
    <message>
      <source>Series fields</source>
      <translation>系列字段</translation>
    </message>
    <message>
      <source>Series left out because their size is unknown: {count:,}.</source>
      <translation>因全套枚数未知而未列入的系列：{count:,}。</translation>
    </message>
    <message>
      <source>Series name</source>
      <translation>系列名称</translation>
    </message>
    <message>
      <source>Series sample</source>
      <translation>系列样张</translation>
    </message>
    <message>
      <source>Series vote</source>
      <translation>系列投票</translation>
    </message>
    <message>
      <source>Server</source>
      <translation>服务器</translation>
    </message>
    <message>
      <source>Set the size of {name}</source>
      <translation>设置 {name} 的全套枚数</translation>
    </message>
    <message>
      <source>Set up a backend that sees images first, in Edit → Backends.</source>
      <translation>请先在“编辑 → 后端”中设置一个能看图的后端。</translation>
    </message>
    <message>
      <source>Set {field} (objects: {count:,})</source>
      <translation>设置{field}（{count:,} 件）</translation>
    </message>
    <message>
      <source>Settings</source>
      <translation>设置</translation>
    </message>
    <message>
      <source>Settle disagreements ({count:,})</source>
      <translation>裁定分歧（{count:,}）</translation>
    </message>
    <message>
      <source>Settled as {tag}</source>
      <translation>裁定为{tag}</translation>
    </message>
    <message>
      <source>Settled: {count:,}.</source>
      <translation>变为有把握：{count:,} 个。</translation>
    </message>
    <message>
      <source>Show</source>
      <translation>显示</translation>
    </message>
    <message>
      <source>Show all</source>
      <translation>全部显示</translation>
    </message>
    <message>
      <source>Show all {count:,}</source>
      <translation>查看全部 {count:,} 条</translation>
    </message>
    <message>
      <source>Show first the labels that are most likely to be wrong</source>
      <translation>可疑的在前：标注最可能有误的排在前面</translation>
    </message>
    <message>
      <source>Show in the file manager</source>
      <translation>在文件管理器中显示</translation>
    </message>
    <message>
      <source>Show only these</source>
      <translation>只看这些工单</translation>
    </message>
    <message>
      <source>Show the whole pattern</source>
      <translation>显示这一类的全部</translation>
    </message>
    <message>
      <source>Show them</source>
      <translation>查看</translation>
    </message>
    <message>
      <source>Sign off</source>
      <translation>签核</translation>
    </message>
    <message>
      <source>Sign-off</source>
      <translation>签核</translation>
    </message>
    <message>
      <source>Sign-offs</source>
      <translation>签核记录</translation>
    </message>
    <message>
      <source>Signed off</source>
      <translation>已签核</translation>
    </message>
    <message>
      <source>Signed off over the limit</source>
      <translation>已签核，但超出上限</translation>
    </message>
    <message>
      <source>Similar: one scan is too small to show a small difference.</source>
      <translation>相似：其中一张扫描图太小，看不出细微差别。</translation>
    </message>
    <message>
      <source>Similar: the backs have one design, but the fronts do not.</source>
      <translation>相似：背面图案相同，但正面不同。</translation>
    </message>
    <message>
      <source>Similar: the design is the same, but the colours differ.</source>
      <translation>相似：图案相同，但颜色不同。</translation>
    </message>
    <message>
      <source>Similar: they line up, but a part differs.</source>
      <translation>相似：两图能对齐，但局部不同。</translation>
    </message>
    <message>
      <source>Simplified Chinese, GBK or GB18030</source>
      <translation>简体中文，GBK 或 GB18030</translation>
    </message>
    <message>
      <source>Size (mm)</source>
      <translation>尺寸（毫米）</translation>
    </message>
    <message>
      <source>Size of the series</source>
      <translation>全套枚数</translation>
    </message>
    <message>
      <source>Skip</source>
      <translation>跳过</translation>
    </message>
    <message>
      <source>Skip this step</source>
      <translation>跳过此步骤</translation>
    </message>
    <message>
      <source>Soft signal</source>
      <translation>软信号</translation>
    </message>
    <message>
      <source>Some names are spelled in several ways, such as {names}.</source>
      <translation>有些名称有多种写法，如 {names}。</translation>
    </message>
    <message>
      <source>Something went wrong: {cause}. The details are in {path}</source>
      <translation>出现意外错误：{cause}。详情见 {path}</translation>
    </message>
    <message>
      <source>Sorti&amp;ng</source>
      <translation>整理(&amp;N)</translation>
    </message>
    <message>
      <source>Space</source>
      <translation>空格</translation>
    </message>
    <message>
      <source>Spelling</source>
      <translation>写法</translation>
    </message>
    <message>
      <source>Spellings</source>
      <translation>各种写法</translation>
    </message>
    <message>
      <source>Spellings merged</source>
      <translation>合并写法</translation>
    </message>
    <message>
      <source>Split</source>
      <translation>分配</translation>
    </message>
    <message>
      <source>Split album pages</source>
      <translation>拆分册页</translation>
    </message>
    <message>
      <source>Split album pages from files…</source>
      <translation>从文件切分册页…</translation>
    </message>
    <message>
      <source>Split by</source>
      <translation>拆分依据</translation>
    </message>
    <message>
      <source>Split into one object per view</source>
      <translation>每面拆为一件</translation>
    </message>
    <message>
      <source>Split the queue</source>
      <translation>分配队列</translation>
    </message>
    <message>
      <source>Split the queue among auditors…</source>
      <translation>把队列分给多位审核员…</translation>
    </message>
    <message>
      <source>Split the selected album pages…</source>
      <translation>切分所选册页…</translation>
    </message>
    <message>
      <source>Split the views of {name}</source>
      <translation>拆分 {name} 的各面</translation>
    </message>
    <message>
      <source>Split vote</source>
      <translation>投票不一致</translation>
    </message>
    <message>
      <source>Spot check and sign off</source>
      <translation>抽检并签核</translation>
    </message>
    <message>
      <source>Spot check of {name}</source>
      <translation>抽检：{name}</translation>
    </message>
    <message>
      <source>Spot check: fail</source>
      <translation>抽检：不通过</translation>
    </message>
    <message>
      <source>Spot check: pass</source>
      <translation>抽检：通过</translation>
    </message>
    <message>
      <source>Spot check: the photos are not enough</source>
      <translation>抽检：照片不足以判断</translation>
    </message>
    <message>
      <source>Spot check: write a reason</source>
      <translation>抽检：填写理由</translation>
    </message>
    <message>
      <source>Spot marked on {file}</source>
      <translation>在 {file} 上圈注</translation>
    </message>
    <message>
      <source>Spot removed</source>
      <translation>已删除圈注</translation>
    </message>
    <message>
      <source>Spot {number} on {file}</source>
      <translation>{file} 上的圈注 {number}</translation>
    </message>
    <message>
      <source>Stage-A noise</source>
      <translation>Stage-A 噪声</translation>
    </message>
    <message>
      <source>Start page and recent workspaces</source>
      <translation>起始页与最近的工作区</translation>
    </message>
    <message>
      <source>State</source>
      <translation>状态</translation>
    </message>
    <message>
      <source>Status</source>
      <translation>状态</translation>
    </message>
    <message>
      <source>Stop ignoring “{phrase}”</source>
      <translation>不再忽略“{phrase}”</translation>
    </message>
    <message>
      <source>Stopped. The same run will go on from here. {counts}</source>
      <translation>已停止，再次运行会从这里继续。{counts}</translation>
    </message>
    <message>
      <source>Stopped. {cause} Start it again for the rest.</source>
      <translation>已停止。{cause} 再次运行可继续其余部分。</translation>
    </message>
    <message>
      <source>Suggest series</source>
      <translation>建议系列</translation>
    </message>
    <message>
      <source>Suggest series for these objects…</source>
      <translation>为这些藏品建议系列…</translation>
    </message>
    <message>
      <source>Suggested groups</source>
      <translation>建议的分组</translation>
    </message>
    <message>
      <source>Suggested: {suggestion}</source>
      <translation>建议：{suggestion}</translation>
    </message>
    <message>
      <source>Suggestions</source>
      <translation>建议</translation>
    </message>
    <message>
      <source>Suggestions and history of this field</source>
      <translation>此字段的建议与历史</translation>
    </message>
    <message>
      <source>Summaries</source>
      <translation>摘要</translation>
    </message>
    <message>
      <source>Summaries (needs images)</source>
      <translation>摘要（需要图像）</translation>
    </message>
    <message>
      <source>Summaries whose photo is missing: {count}.</source>
      <translation>缺少照片的摘要：{count}。</translation>
    </message>
    <message>
      <source>Summarise</source>
      <translation>生成摘要</translation>
    </message>
    <message>
      <source>Summarise the photos</source>
      <translation>为照片生成摘要</translation>
    </message>
    <message>
      <source>Summarise the photos…</source>
      <translation>为照片生成摘要…</translation>
    </message>
    <message>
      <source>Summarise this photo again</source>
      <translation>重新生成这张照片的摘要</translation>
    </message>
    <message>
      <source>Summarise…</source>
      <translation>生成摘要…</translation>
    </message>
    <message>
      <source>Summarising</source>
      <translation>正在生成摘要</translation>
    </message>
    <message>
      <source>Summary</source>
      <translation>摘要</translation>
    </message>
    <message>
      <source>Summary marked as wrong: {images}</source>
      <translation>摘要有误：{images}</translation>
    </message>
    <message>
      <source>Supported</source>
      <translation>有依据</translation>
    </message>
    <message>
      <source>Suspect summaries</source>
      <translation>摘要可疑</translation>
    </message>
    <message>
      <source>Suspect: {what}</source>
      <translation>可疑：{what}</translation>
    </message>
    <message>
      <source>Suspected Stage-A noise</source>
      <translation>疑似 Stage-A 噪声</translation>
    </message>
    <message>
      <source>Suspected label noise</source>
      <translation>疑似标注噪声</translation>
    </message>
    <message>
      <source>Syncing needs the extra “team” ({cause}). In Reviewer's folder, run pip install '.[team]' or uv tool install '.[team]'.</source>
      <translation>同步需要附加组件“team”（{cause}）。请在 Reviewer 的文件夹里运行 pip install '.[team]' 或 uv tool install '.[team]'。</translation>
    </message>
    <message>
      <source>System prompt</source>
      <translation>系统提示词</translation>
    </message>
    <message>
      <source>T&amp;ools</source>
      <translation>工具(&amp;O)</translation>
    </message>
    <message>
      <source>Table</source>
      <translation>表格</translation>
    </message>
    <message>
      <source>Table of records</source>
      <translation>记录表</translation>
    </message>
    <message>
      <source>Tag</source>
      <translation>标记</translation>
    </message>
    <message>
      <source>Tag many</source>
      <translation>批量标记</translation>
    </message>
    <message>
      <source>Tag many…</source>
      <translation>批量标记…</translation>
    </message>
    <message>
      <source>Tag removed</source>
      <translation>已清除标记</translation>
    </message>
    <message>
      <source>Tag the rest</source>
      <translation>标记其余</translation>
    </message>
    <message>
      <source>Tag the rest…</source>
      <translation>标记其余…</translation>
    </message>
    <message>
      <source>Tag them</source>
      <translation>标记</translation>
    </message>
    <message>
      <source>Tag {count} random items one by one. If their tags agree, you can tag the rest at once.</source>
      <translation>随机抽 {count} 条逐条标记。若结果一致，其余可一次标记。</translation>
    </message>
    <message>
      <source>Tag: {tag}</source>
      <translation>标记：{tag}</translation>
    </message>
    <message>
      <source>Tagged</source>
      <translation>已标记</translation>
    </message>
    <message>
      <source>Tagged in bulk</source>
      <translation>批量标记的</translation>
    </message>
    <message>
      <source>Tagged in bulk: {tagged:,}. Left as they were: {left:,}. One Undo takes it back.</source>
      <translation>已批量标记 {tagged:,} 条，{left:,} 条保持原样。撤销一次即可全部收回。</translation>
    </message>
    <message>
      <source>Tagged without photos</source>
      <translation>未看照片就标记的</translation>
    </message>
    <message>
      <source>Tagging</source>
      <translation>正在标记</translation>
    </message>
    <message>
      <source>Take a photo that shows: {point}</source>
      <translation>请补拍能看到此项的照片：{point}</translation>
    </message>
    <message>
      <source>Take back an edited catalogue…</source>
      <translation>导回修改过的目录…</translation>
    </message>
    <message>
      <source>Take out of the queue</source>
      <translation>移出队列</translation>
    </message>
    <message>
      <source>Take the next step above, or choose an item to look again.</source>
      <translation>请执行上方的下一步，或选择一项再次查看。</translation>
    </message>
    <message>
      <source>Take the sheet's side in every question</source>
      <translation>待定项全部采用表格的值</translation>
    </message>
    <message>
      <source>Taken from {ids}.</source>
      <translation>取自 {ids}。</translation>
    </message>
    <message>
      <source>Taken from {ids}. Where they differ, the first one is used.</source>
      <translation>取自 {ids}。不一致时采用第一个。</translation>
    </message>
    <message>
      <source>Taken out of the queue</source>
      <translation>已移出队列</translation>
    </message>
    <message>
      <source>Task</source>
      <translation>任务</translation>
    </message>
    <message>
      <source>Tasks</source>
      <translation>用途</translation>
    </message>
    <message>
      <source>Tasks with no photo: {count:,}.</source>
      <translation>没有照片的任务：{count:,} 个。</translation>
    </message>
    <message>
      <source>Tasks: {count:,}. They are in {path}, with their configuration.</source>
      <translation>{count:,} 个任务及其标注配置已写入 {path}。</translation>
    </message>
    <message>
      <source>Teach unknown words</source>
      <translation>解释未读懂的说法</translation>
    </message>
    <message>
      <source>Teach unknown words…</source>
      <translation>解释未读懂的说法…</translation>
    </message>
    <message>
      <source>Teach…</source>
      <translation>去解释…</translation>
    </message>
    <message>
      <source>Team</source>
      <translation>团队</translation>
    </message>
    <message>
      <source>Team: not connected</source>
      <translation>团队：未连接</translation>
    </message>
    <message>
      <source>Team: not connected. Decisions to send: {count:,}</source>
      <translation>团队：未连接。待发送的决定：{count:,} 条</translation>
    </message>
    <message>
      <source>Team: syncing…</source>
      <translation>团队：正在同步…</translation>
    </message>
    <message>
      <source>Team: up to date</source>
      <translation>团队：已同步</translation>
    </message>
    <message>
      <source>Team…</source>
      <translation>团队…</translation>
    </message>
    <message>
      <source>Tesseract could not read it: {cause}</source>
      <translation>Tesseract 无法识别：{cause}</translation>
    </message>
    <message>
      <source>Test connection</source>
      <translation>测试连接</translation>
    </message>
    <message>
      <source>Text on it</source>
      <translation>文字内容</translation>
    </message>
    <message>
      <source>Text recognition (OCR) is not installed. To get it, run pip install ".[ocr]" or uv tool install ".[ocr]" in Reviewer's source folder (400 MB), or install the bundle that has “-ocr” in its name.</source>
      <translation>尚未安装文字识别（OCR）。请在 Reviewer 的源码文件夹中运行 pip install ".[ocr]" 或 uv tool install ".[ocr]"（400 MB），或安装名称中带“-ocr”的安装包。</translation>
    </message>
    <message>
      <source>Text recognition could not be started: {cause}</source>
      <translation>无法启动文字识别：{cause}</translation>
    </message>
    <message>
      <source>That command needs another panel or a selection.</source>
      <translation>该命令需要切换面板或先选中内容。</translation>
    </message>
    <message>
      <source>That is not an id. Copy it from Your name on your other computer.</source>
      <translation>这不是一个标识。请从另一台电脑的“您的姓名”里复制。</translation>
    </message>
    <message>
      <source>That was not saved. {cause}</source>
      <translation>未能保存。{cause}</translation>
    </message>
    <message>
      <source>That was the last pair</source>
      <translation>已是最后一对</translation>
    </message>
    <message>
      <source>The JSON is not valid yet. Correct it, or discard the edit.</source>
      <translation>JSON 尚不合法。请改正，或放弃修改。</translation>
    </message>
    <message>
      <source>The JSON of {name} is not valid yet, so it was not saved.</source>
      <translation>{name} 的 JSON 尚不合法，因此没有保存。</translation>
    </message>
    <message>
      <source>The URL should look like {example}</source>
      <translation>URL 应形如 {example}</translation>
    </message>
    <message>
      <source>The account has run out of credit or quota.</source>
      <translation>账户的余额或配额已用完。</translation>
    </message>
    <message>
      <source>The address must look like postgresql://USER@HOST/DATABASE. In a user's name or a password, write @ as %40 and / as %2F.</source>
      <translation>地址的格式应为 postgresql://用户@主机/数据库。用户名或密码里的 @ 要写成 %40，/ 要写成 %2F。</translation>
    </message>
    <message>
      <source>The batch cannot meet the limit.</source>
      <translation>此批次无法达标。</translation>
    </message>
    <message>
      <source>The batch has changed since the sample was drawn. Draw a new sample first.</source>
      <translation>抽样之后批次已有变动，请先重新抽样。</translation>
    </message>
    <message>
      <source>The batch meets the limit.</source>
      <translation>此批次已达标。</translation>
    </message>
    <message>
      <source>The built-in rules</source>
      <translation>内置规则</translation>
    </message>
    <message>
      <source>The built-in rules did not understand words that could change the verdict.</source>
      <translation>内置规则没有读懂一些可能改变判定的说法。</translation>
    </message>
    <message>
      <source>The candidate is empty.</source>
      <translation>候选是空的。</translation>
    </message>
    <message>
      <source>The candidate's text, with its anchors marked</source>
      <translation>候选的文字，锚点已标出</translation>
    </message>
    <message>
      <source>The certificate of {host} is not trusted on this computer ({cause}). {remedy}</source>
      <translation>本机不信任 {host} 的证书（{cause}）。{remedy}</translation>
    </message>
    <message>
      <source>The closest series is {name}:</source>
      <translation>最相近的系列是 {name}：</translation>
    </message>
    <message>
      <source>The collection cannot be read</source>
      <translation>无法读取藏品集</translation>
    </message>
    <message>
      <source>The collection has this label twice.</source>
      <translation>藏品中有两枚这样的火花。</translation>
    </message>
    <message>
      <source>The column {name} is not a field, so it was not read.</source>
      <translation>{name} 列不是字段，因此未读取。</translation>
    </message>
    <message>
      <source>The connection broke off before the reply was complete.</source>
      <translation>回复尚未结束，连接就中断了。</translation>
    </message>
    <message>
      <source>The consensus cannot be saved in {path}: {cause}. Choose another folder for consensus files.</source>
      <translation>无法在 {path} 保存共识：{cause}。请为共识文件另选一个文件夹。</translation>
    </message>
    <message>
      <source>The consensus has “{value}”</source>
      <translation>共识为“{value}”</translation>
    </message>
    <message>
      <source>The current filter</source>
      <translation>当前筛选结果</translation>
    </message>
    <message>
      <source>The environment variable {name} is not set. Set it to the key, then start Reviewer again.</source>
      <translation>未设置环境变量 {name}。请将其设为密钥，然后重新启动 Reviewer。</translation>
    </message>
    <message>
      <source>The environment variable's name</source>
      <translation>环境变量的名称</translation>
    </message>
    <message>
      <source>The extra fields cannot set {names}.</source>
      <translation>附加字段不能设置 {names}。</translation>
    </message>
    <message>
      <source>The extra fields must be a JSON object, such as {example}</source>
      <translation>附加字段应为 JSON 对象，例如 {example}</translation>
    </message>
    <message>
      <source>The fallback {fallback} gave {count:,} of the replies, because {backend} failed. {cause}</source>
      <translation>{backend} 调用失败，有 {count:,} 条回复来自备用后端 {fallback}。{cause}</translation>
    </message>
    <message>
      <source>The file {name} has changed. Does it still show the label of the record “{title}”?</source>
      <translation>文件 {name} 已变更。它还是记录“{title}”所描述的那枚火花吗？</translation>
    </message>
    <message>
      <source>The files that it replaced are kept in {path}</source>
      <translation>被替换的文件保留在 {path}</translation>
    </message>
    <message>
      <source>The first suitable backend</source>
      <translation>第一个能胜任的后端</translation>
    </message>
    <message>
      <source>The first {count:,} are listed.</source>
      <translation>仅列出前 {count:,} 个。</translation>
    </message>
    <message>
      <source>The folder held decisions from another workspace. They are now in {path}.</source>
      <translation>该文件夹中原有其他工作区的人工决定，已另存为 {path}。</translation>
    </message>
    <message>
      <source>The guidance is sent, with the keys, labels, verdicts and summaries of learnable mistakes. Photos, notes and the queue are not.</source>
      <translation>会发送指引，以及可学习错例的工单键、标注、判定和摘要。不会发送照片、备注和队列。</translation>
    </message>
    <message>
      <source>The guidance or the proposal has changed since its replay.</source>
      <translation>回放之后，指引或提案已有变化。</translation>
    </message>
    <message>
      <source>The job was stopped before the reply came.</source>
      <translation>回复到达之前，作业已停止。</translation>
    </message>
    <message>
      <source>The key contains a space or an invalid character. Copy it again.</source>
      <translation>密钥中含有空格或无效字符。请重新复制。</translation>
    </message>
    <message>
      <source>The label is fail, but there is no hard negative and it was judged to pass.</source>
      <translation>标注为不通过，但没有明确负项，且判定或投票为通过。</translation>
    </message>
    <message>
      <source>The label is pass, but a G0 point has no evidence in any image.</source>
      <translation>标注为通过，但有 G0 要点在各图中均无证据。</translation>
    </message>
    <message>
      <source>The label is pass, but a summary states a hard negative.</source>
      <translation>标注为通过，但摘要中有明确负项。</translation>
    </message>
    <message>
      <source>The label is right, and the verdict is wrong.</source>
      <translation>标注正确，判定有误。</translation>
    </message>
    <message>
      <source>The label is wrong.</source>
      <translation>标注有误。</translation>
    </message>
    <message>
      <source>The label or a summary may be wrong. Both are possible, and the photos decide.</source>
      <translation>可能是标注有误，也可能是摘要有误，须看照片判断。</translation>
    </message>
    <message>
      <source>The label should be {label}</source>
      <translation>标注应为“{label}”</translation>
    </message>
    <message>
      <source>The last attempt failed, and the next run tries again. {cause}</source>
      <translation>上次编目失败，下次运行会重试。{cause}</translation>
    </message>
    <message>
      <source>The listed objects ({count:,})</source>
      <translation>列出的藏品（{count:,}）</translation>
    </message>
    <message>
      <source>The made-up sample cannot be shared with a team.</source>
      <translation>虚构的示例数据不能与团队共享。</translation>
    </message>
    <message>
      <source>The material that the text should be based on. Without it, every claim is unsupported.</source>
      <translation>它应当依据的材料。不填则所有断言都算无依据。</translation>
    </message>
    <message>
      <source>The model chose {xpath}, which was not taken. {cause}</source>
      <translation>模型选了 {xpath}，未被采用。{cause}</translation>
    </message>
    <message>
      <source>The model gave no usable reply. Run again to retry.</source>
      <translation>模型没有给出可用的回复。再次运行即可重试。</translation>
    </message>
    <message>
      <source>The model gave the same summary of {name} again.</source>
      <translation>模型对 {name} 给出了相同的摘要。</translation>
    </message>
    <message>
      <source>The model is asked about the disputed points, one photo at a time. It is not told the label, and it tags nothing.</source>
      <translation>逐张照片向模型询问有争议的要点。不告诉它标注，它也不会作任何标记。</translation>
    </message>
    <message>
      <source>The model reads images</source>
      <translation>该模型可以识图</translation>
    </message>
    <message>
      <source>The model refused: “{text}”</source>
      <translation>模型拒绝回答：“{text}”</translation>
    </message>
    <message>
      <source>The model suggested an answer for {suggested:,} of {asked:,}. None counts until you confirm it.</source>
      <translation>模型对 {asked:,} 条中的 {suggested:,} 条给出了建议。经您确认后才会生效。</translation>
    </message>
    <message>
      <source>The model thinks first. To switch that off, add the extra field {fields}</source>
      <translation>该模型会先思考再回答。要关闭思考，请添加附加请求字段 {fields}</translation>
    </message>
    <message>
      <source>The model was asked.</source>
      <translation>已询问模型。</translation>
    </message>
    <message>
      <source>The model's answer did not check out, also when it was sent back.</source>
      <translation>模型的回答没有通过核对，退回重答后仍未通过。</translation>
    </message>
    <message>
      <source>The model's critique of the guidance</source>
      <translation>模型对指引的批评</translation>
    </message>
    <message>
      <source>The model's summary of the mistakes</source>
      <translation>模型对错例的归纳</translation>
    </message>
    <message>
      <source>The model's vote was not used: {cause}</source>
      <translation>未采用模型的投票：{cause}</translation>
    </message>
    <message>
      <source>The name of the batch:</source>
      <translation>批次名称：</translation>
    </message>
    <message>
      <source>The new scan</source>
      <translation>新扫描件</translation>
    </message>
    <message>
      <source>The next search will be quicker.</source>
      <translation>下次查找会更快。</translation>
    </message>
    <message>
      <source>The next vote will fill in the fields that nobody has edited.</source>
      <translation>下次投票会补全无人编辑过的字段。</translation>
    </message>
    <message>
      <source>The old scan</source>
      <translation>原扫描件</translation>
    </message>
    <message>
      <source>The other {count:,} will be tagged “{tag}”, in bulk and without their photos. Up to {wrong:,} of these {count:,} may be wrong.</source>
      <translation>其余 {count:,} 个将不看照片，批量标记为“{tag}”。这 {count:,} 个中最多可能有 {wrong:,} 个标错。</translation>
    </message>
    <message>
      <source>The page has frames that were not saved with it. Save it complete, or as MHTML, and try again.</source>
      <translation>网页中有些框架没有一并保存。请保存完整网页或存为 MHTML 后再试。</translation>
    </message>
    <message>
      <source>The page has no anchor of a résumé.</source>
      <translation>网页中没有简历的锚点。</translation>
    </message>
    <message>
      <source>The page looks like a job advert.</source>
      <translation>这个页面像是招聘启事。</translation>
    </message>
    <message>
      <source>The page looks like a list of several people.</source>
      <translation>这个页面像是多人的列表。</translation>
    </message>
    <message>
      <source>The photo {name} of {ticket} cannot be read.</source>
      <translation>无法读取 {ticket} 的照片 {name}。</translation>
    </message>
    <message>
      <source>The photos are not enough</source>
      <translation>照片不足以判断</translation>
    </message>
    <message>
      <source>The photos are not enough to decide.</source>
      <translation>仅凭照片无法下结论。</translation>
    </message>
    <message>
      <source>The photos are on the whole screen.</source>
      <translation>照片正在全屏显示。</translation>
    </message>
    <message>
      <source>The photos of this workspace are already being checked.</source>
      <translation>此工作区的照片正在检查中。</translation>
    </message>
    <message>
      <source>The photos' summaries and the mission's guidance are sent. Photos, ids, labels, tags and notes are not.</source>
      <translation>会发送照片摘要和任务的指引。不会发送照片、编号、标注、标记和备注。</translation>
    </message>
    <message>
      <source>The prompt has about {tokens:,} tokens, too long for a context of {size:,}. It was not sent.</source>
      <translation>提示词约有 {tokens:,} 个 token，{size:,} 的上下文容纳不下，因此没有发送。</translation>
    </message>
    <message>
      <source>The prompt is too long for the model's context. ({said})</source>
      <translation>提示词超出了模型的上下文长度。（{said}）</translation>
    </message>
    <message>
      <source>The protocol's own JSON</source>
      <translation>协议自带的 JSON 格式</translation>
    </message>
    <message>
      <source>The proxy in {variable} cannot be used. It should start with http://, https:// or socks5://.</source>
      <translation>无法使用 {variable} 中的代理。地址应以 http://、https:// 或 socks5:// 开头。</translation>
    </message>
    <message>
      <source>The proxy wants a user name and a password. Put them in the proxy's address.</source>
      <translation>代理需要用户名和密码。请把它们写在代理地址中。</translation>
    </message>
    <message>
      <source>The queue is split: {shares}</source>
      <translation>队列已分配：{shares}</translation>
    </message>
    <message>
      <source>The queue's untagged items</source>
      <translation>待复核中未标记的</translation>
    </message>
    <message>
      <source>The replay has no result yet.</source>
      <translation>回放还没有结果。</translation>
    </message>
    <message>
      <source>The replay is finished.</source>
      <translation>回放已完成。</translation>
    </message>
    <message>
      <source>The replay is incomplete, and will go on from here. {cause}</source>
      <translation>回放未完成，下次将从这里继续。{cause}</translation>
    </message>
    <message>
      <source>The reply does not answer each point once.</source>
      <translation>回复没有对每个要点各回答一次。</translation>
    </message>
    <message>
      <source>The reply gives two different answers.</source>
      <translation>回复给出了两个不同的答案。</translation>
    </message>
    <message>
      <source>The reply holds the model's thinking, but no answer.</source>
      <translation>回复只有模型的思考过程，没有答案。</translation>
    </message>
    <message>
      <source>The reply is not a JSON object. It says: “{text}”</source>
      <translation>回复不是 JSON 对象，其内容为：“{text}”</translation>
    </message>
    <message>
      <source>The reply is not in the form that was asked for: {cause}</source>
      <translation>回复不符合要求的格式：{cause}</translation>
    </message>
    <message>
      <source>The reply is not the two lines that were asked for, or it contradicts itself: “{text}”</source>
      <translation>回复不是所要求的两行格式，或者自相矛盾：“{text}”</translation>
    </message>
    <message>
      <source>The reply was cut off. Allow a longer reply, or switch the model's thinking off.</source>
      <translation>回复被截断。请提高回复长度上限，或关闭模型的思考模式。</translation>
    </message>
    <message>
      <source>The reply was empty.</source>
      <translation>回复为空。</translation>
    </message>
    <message>
      <source>The reply's JSON is too broken to read.</source>
      <translation>回复中的 JSON 错误太多，无法读取。</translation>
    </message>
    <message>
      <source>The reply's JSON stops before its end.</source>
      <translation>回复中的 JSON 不完整。</translation>
    </message>
    <message>
      <source>The report is in {path}</source>
      <translation>报告已写入 {path}</translation>
    </message>
    <message>
      <source>The retake list keeps all of this. As a two-line verdict, its reason is: {reason}</source>
      <translation>补拍清单会保留全文。作为两行判定时，理由是：{reason}</translation>
    </message>
    <message>
      <source>The rows have changed. Paste again.</source>
      <translation>表格的行已变化，请重新粘贴。</translation>
    </message>
    <message>
      <source>The rows will add labels to existing tickets.</source>
      <translation>将为已有的工单补上标注。</translation>
    </message>
    <message>
      <source>The rows will be imported as tickets.</source>
      <translation>将作为工单读入。</translation>
    </message>
    <message>
      <source>The rubric cannot reach its threshold: its dimensions add up to {most:g}, and {threshold:g} is needed. Set scoring.threshold.</source>
      <translation>这份评分表达不到及格线：各维度合计 {most:g} 分，及格需要 {threshold:g} 分。请设置 scoring.threshold。</translation>
    </message>
    <message>
      <source>The rubric has the dimension {name} twice.</source>
      <translation>评分表中维度 {name} 出现了两次。</translation>
    </message>
    <message>
      <source>The rule does not improve the results on this sample.</source>
      <translation>在此样本上没有改进。</translation>
    </message>
    <message>
      <source>The rules are unsure of this part of G0. If the checklist needs no change for it, choose Irrelevant. Otherwise close this window, and correct the checklist under Guidance.</source>
      <translation>规则对 G0 的这一部分没有把握。如果检查清单无需因此修改，请选“无关”；否则请关闭本窗口，在“指引”中修改检查清单。</translation>
    </message>
    <message>
      <source>The rules cannot tell, and no model was asked.</source>
      <translation>规则无法判断，也没有询问模型。</translation>
    </message>
    <message>
      <source>The same scan</source>
      <translation>同一枚的扫描</translation>
    </message>
    <message>
      <source>The sample disagrees, so this pattern must be tagged one by one.</source>
      <translation>样本不一致，这一类须逐条标记。</translation>
    </message>
    <message>
      <source>The sample does not agree well enough to tag the rest.</source>
      <translation>样本的一致程度不足，不能标记其余。</translation>
    </message>
    <message>
      <source>The sample does not show that the batch meets the limit. The sign-off will say so.</source>
      <translation>样本未能表明此批次达标。签核记录会注明这一点。</translation>
    </message>
    <message>
      <source>The sample is tagged</source>
      <translation>样本已标记完</translation>
    </message>
    <message>
      <source>The samples agree</source>
      <translation>样本一致</translation>
    </message>
    <message>
      <source>The samples disagree</source>
      <translation>样本不一致</translation>
    </message>
    <message>
      <source>The samples' series name, manufacturer, country, art style and text are sent.</source>
      <translation>会发送样本的系列名称、厂商、国家、艺术风格和文字。</translation>
    </message>
    <message>
      <source>The scan was replaced</source>
      <translation>扫描件已被替换</translation>
    </message>
    <message>
      <source>The screenshot is flagged as anomalous.</source>
      <translation>截图被标记为异常。</translation>
    </message>
    <message>
      <source>The selection ({count:,})</source>
      <translation>所选工单（{count:,} 个）</translation>
    </message>
    <message>
      <source>The series {name} exists already.</source>
      <translation>系列 {name} 已存在。</translation>
    </message>
    <message>
      <source>The server cannot be reached. Your work is kept, and is sent later. ({cause})</source>
      <translation>连不上服务器。您的工作已保存，稍后会发送。（{cause}）</translation>
    </message>
    <message>
      <source>The server cut the prompt to {tokens:,} tokens. Give the model a longer context there.</source>
      <translation>服务器把提示词截断为 {tokens:,} 个 token。请在服务器上加大模型的上下文。</translation>
    </message>
    <message>
      <source>The server denied access: {said}</source>
      <translation>服务器拒绝访问：{said}</translation>
    </message>
    <message>
      <source>The server does not answer.</source>
      <translation>服务器没有响应。</translation>
    </message>
    <message>
      <source>The server failed: {said}</source>
      <translation>服务器出错：{said}</translation>
    </message>
    <message>
      <source>The server has no model called {model}. Choose one from its list.</source>
      <translation>服务器上没有名为 {model} 的模型，请从列表中选择。</translation>
    </message>
    <message>
      <source>The server has no model called {model}. It has: {offered}</source>
      <translation>服务器上没有名为 {model} 的模型。现有模型：{offered}</translation>
    </message>
    <message>
      <source>The server is busy or still loading. Try later, or lower the concurrency. ({said})</source>
      <translation>服务器繁忙或仍在加载。请稍后再试，或降低并发数。（{said}）</translation>
    </message>
    <message>
      <source>The server is there, but its reply cannot be used. {cause}</source>
      <translation>服务器已连通，但它的回复无法使用。{cause}</translation>
    </message>
    <message>
      <source>The server refused the key. Check that it is whole, and still valid.</source>
      <translation>服务器拒绝了密钥。请检查密钥是否完整、是否仍然有效。</translation>
    </message>
    <message>
      <source>The server refused the request: {said}</source>
      <translation>服务器拒绝了请求：{said}</translation>
    </message>
    <message>
      <source>The server wants a key, and this backend has none.</source>
      <translation>服务器需要密钥，但该后端没有设置。</translation>
    </message>
    <message>
      <source>The server's content filter blocked this item. ({said})</source>
      <translation>服务器的内容审核拦截了这一项。（{said}）</translation>
    </message>
    <message>
      <source>The server's content filter stopped the reply.</source>
      <translation>回复被服务器的内容过滤拦截。</translation>
    </message>
    <message>
      <source>The server's log is not the one that this workspace last saw. It may have been restored from a backup. Everything that it lacks is sent again.</source>
      <translation>服务器上的日志与这个工作区上次见到的不同，可能是从备份恢复的。它缺少的内容会重新发送。</translation>
    </message>
    <message>
      <source>The share of labelled tickets whose verdict matches their label.</source>
      <translation>有标注的工单中，判定与标注一致的比例。</translation>
    </message>
    <message>
      <source>The sheet cannot be read yet: {cause}.</source>
      <translation>还不能读取：{cause}。</translation>
    </message>
    <message>
      <source>The sheet {name} is not a catalogue, so it was not read.</source>
      <translation>工作表 {name} 不是目录，因此未读取。</translation>
    </message>
    <message>
      <source>The site cannot show some scans as they are, or lacks your rotations. Export the CollectionBuilder folder instead.</source>
      <translation>网站无法直接显示部分扫描件，或不含您所做的旋转。请改为导出 CollectionBuilder 文件夹。</translation>
    </message>
    <message>
      <source>The spreadsheet may have spoiled it</source>
      <translation>可能被表格软件改坏了</translation>
    </message>
    <message>
      <source>The summaries are suspect: {what}.</source>
      <translation>摘要可疑：{what}。</translation>
    </message>
    <message>
      <source>The summaries have new wording: {words}.</source>
      <translation>摘要中出现了新的说法：{words}。</translation>
    </message>
    <message>
      <source>The summaries no longer say: {words}.</source>
      <translation>摘要中不再出现：{words}。</translation>
    </message>
    <message>
      <source>The system's keyring is missing or locked. Put the key in an environment variable instead.</source>
      <translation>系统密钥环不存在或已锁定。请改用环境变量保存密钥。</translation>
    </message>
    <message>
      <source>The text to judge is sent, with its inputs and the rest of the request.</source>
      <translation>会发送被评审的文字、输入材料和请求的其余内容。</translation>
    </message>
    <message>
      <source>The thinking of {model} cannot be switched off. It may need a higher Longest reply.</source>
      <translation>{model} 的思考无法关闭，可能需要调高“回复长度上限”。</translation>
    </message>
    <message>
      <source>The ticked cells are applied. You can undo them in one step.</source>
      <translation>将应用勾选的单元格，可一步撤销。</translation>
    </message>
    <message>
      <source>The ticked labels are in the collection already, and are not written again.</source>
      <translation>打勾的火花已在藏品中，不会重复写出。</translation>
    </message>
    <message>
      <source>The ticked values are replaced. Each record keeps its own reading. You can undo this.</source>
      <translation>勾选的值将被替换。每条记录保留自身的著录。此操作可以撤销。</translation>
    </message>
    <message>
      <source>The title was proposed from the printed text.</source>
      <translation>此题名是根据印刷文字建议的。</translation>
    </message>
    <message>
      <source>The top candidate meets every threshold.</source>
      <translation>第一名候选满足所有阈值。</translation>
    </message>
    <message>
      <source>The top two scores differ by {gap:g}, less than {limit:g}.</source>
      <translation>前两名的得分相差 {gap:g}，小于 {limit:g}。</translation>
    </message>
    <message>
      <source>The vote chose “{value}” for {field}, which no sample gives.</source>
      <translation>投票为{field}选了“{value}”，但没有样本给出这个值。</translation>
    </message>
    <message>
      <source>The vote left {field} empty, which most samples give.</source>
      <translation>投票把{field}留空了，而多数样本给出了值。</translation>
    </message>
    <message>
      <source>The vote was pass. A G0 point has no evidence, and this run requires it.</source>
      <translation>投票为通过，但有 G0 要点缺少证据，按本次运行的要求改判不通过。</translation>
    </message>
    <message>
      <source>The vote was pass. A hard negative overruled it.</source>
      <translation>投票为通过，但被明确负项否决。</translation>
    </message>
    <message>
      <source>The whole collection</source>
      <translation>整个藏品集</translation>
    </message>
    <message>
      <source>The whole step was redone.</source>
      <translation>已重做整个步骤。</translation>
    </message>
    <message>
      <source>The whole step was undone.</source>
      <translation>已撤销整个步骤。</translation>
    </message>
    <message>
      <source>The window could not be opened: {cause}</source>
      <translation>无法打开窗口：{cause}</translation>
    </message>
    <message>
      <source>The window needs system libraries that are missing: {names}.</source>
      <translation>缺少窗口所需的系统库：{names}。</translation>
    </message>
    <message>
      <source>The window needs system libraries that are missing: {names}. Install them with: {command}</source>
      <translation>缺少窗口所需的系统库：{names}。请用以下命令安装：{command}</translation>
    </message>
    <message>
      <source>Theme</source>
      <translation>主题</translation>
    </message>
    <message>
      <source>Then export. Each auditor imports that folder, sets their name, and finds their share in Need review, in the list “All items”.</source>
      <translation>然后导出。每位审核员导入该文件夹，设好自己的名字，再在“待复核”的“全部条目”下拉列表中选择分给自己的部分。</translation>
    </message>
    <message>
      <source>There are no learnable mistakes yet. If a ticket in the queue has the right label and a wrong verdict, tag it as not noise.</source>
      <translation>还没有可学习的错例。如果待复核的工单标注正确而判定有误，请把它标记为“非噪声”。</translation>
    </message>
    <message>
      <source>There are no pages in {path}.</source>
      <translation>{path} 中没有网页。</translation>
    </message>
    <message>
      <source>There are no scans in {path}.</source>
      <translation>{path} 中没有扫描件。</translation>
    </message>
    <message>
      <source>There is already a field called “{name}”.</source>
      <translation>已经有名为“{name}”的字段。</translation>
    </message>
    <message>
      <source>There is no batch {name}. The latest are: {known}</source>
      <translation>没有名为 {name} 的批次。最近的批次：{known}</translation>
    </message>
    <message>
      <source>There is no consensus yet. Catalogue the series, vote over its records, or fill in the form.</source>
      <translation>还没有共识。可以为本系列编目、用已有记录投票，或直接填写。</translation>
    </message>
    <message>
      <source>There is no critique yet. Choose a model to get one.</source>
      <translation>它还没有评审过；评审需要一个模型。</translation>
    </message>
    <message>
      <source>There is no display to open the window on. The sub-commands need none: see --help.</source>
      <translation>没有可用的显示器，无法打开窗口。子命令不需要显示器，参见 --help。</translation>
    </message>
    <message>
      <source>There is no label, and the vote is split or the summaries are suspect.</source>
      <translation>没有标注，且投票不一致或摘要可疑。</translation>
    </message>
    <message>
      <source>There is no learned rule “{key}”.</source>
      <translation>没有“{key}”这条学到的规则。</translation>
    </message>
    <message>
      <source>There is no mission {mission} in this workspace. It has: {known}</source>
      <translation>工作区中没有任务“{mission}”。现有任务：{known}</translation>
    </message>
    <message>
      <source>There is no picture of it.</source>
      <translation>没有它的图片。</translation>
    </message>
    <message>
      <source>There is no run {number} in this workspace.</source>
      <translation>工作区中没有编号为 {number} 的运行。</translation>
    </message>
    <message>
      <source>There is no ticket {key} in {mission}.</source>
      <translation>“{mission}”中没有工单 {key}。</translation>
    </message>
    <message>
      <source>There is nothing in this list.</source>
      <translation>此列表为空。</translation>
    </message>
    <message>
      <source>There is nothing to apply.</source>
      <translation>没有需要应用的内容。</translation>
    </message>
    <message>
      <source>There is too little to go by, for a model too.</source>
      <translation>依据太少，模型也无从判断。</translation>
    </message>
    <message>
      <source>These are the counts in each photo. They may be of the same things. Are they good or bad?</source>
      <translation>这是各张照片中的数量，它们可能是同一批物件。这样的数量算良好还是不良？</translation>
    </message>
    <message>
      <source>These parts of G0 were not fully understood: {words}</source>
      <translation>G0 的这些部分未完全读懂：{words}</translation>
    </message>
    <message>
      <source>These tickets have no column {name}. They have: {known}</source>
      <translation>这些工单没有“{name}”列。现有的列：{known}</translation>
    </message>
    <message>
      <source>They are different labels.</source>
      <translation>它们是不同的火花。</translation>
    </message>
    <message>
      <source>This URL is for one deployment, and has no list. Enter {name} as the model.</source>
      <translation>此 URL 只对应一个部署，没有模型列表。请在模型一栏填写 {name}。</translation>
    </message>
    <message>
      <source>This bundle has no text recognition (OCR). Install the bundle that has “-ocr” in its name.</source>
      <translation>此安装包不含文字识别（OCR）。请安装名称中带“-ocr”的安装包。</translation>
    </message>
    <message>
      <source>This computer has no keyring, so you must enter the team's password each time.</source>
      <translation>这台电脑没有密钥环，所以每次都要输入团队的密码。</translation>
    </message>
    <message>
      <source>This computer has no keyring. Put the key in an environment variable, and give its name here.</source>
      <translation>本机没有密钥环。请将密钥放入环境变量，并在此填写变量名。</translation>
    </message>
    <message>
      <source>This counts only tickets that two people each tagged one by one. Kappa is 1 for full agreement and 0 for agreement by chance. It has no value if both people always gave the same single tag.</source>
      <translation>只统计两人都逐条给出的标记。kappa 为 1 表示完全一致，0 表示与随机相当；两人始终给出同一种标记时没有取值。</translation>
    </message>
    <message>
      <source>This folder is marked as mixed, so each object keeps its own values.</source>
      <translation>此文件夹已标为混合，每件藏品保留自己的值。</translation>
    </message>
    <message>
      <source>This group counts once, with the label {label}.</source>
      <translation>此组只计一次，标注为“{label}”。</translation>
    </message>
    <message>
      <source>This group has no other mission or submission.</source>
      <translation>本组没有其他任务或其他提交。</translation>
    </message>
    <message>
      <source>This is the demo. Here your files would be mixed with made-up ones.</source>
      <translation>当前是示例。导入到这里，您的文件会与虚构数据混在一起。</translation>
    </message>
    <message>
      <source>This is the same scan as {path}.</source>
      <translation>这与 {path} 是同一份扫描件。</translation>
    </message>
    <message>
      <source>This item was {why}. Its earlier tag no longer counts: “{tag}”, by {name}, {time}.</source>
      <translation>此项{why}。原标记不再有效：“{tag}”，{name}，{time}。</translation>
    </message>
    <message>
      <source>This key was removed from “{command}”.</source>
      <translation>该键原属于“{command}”，现已从其移除。</translation>
    </message>
    <message>
      <source>This mission has no automatic pass to check in {name}.</source>
      <translation>此任务在 {name} 中没有可抽检的自动通过工单。</translation>
    </message>
    <message>
      <source>This mission has no second run to compare.</source>
      <translation>该任务还没有可供比较的第二次运行。</translation>
    </message>
    <message>
      <source>This object may be in the wrong series. Its own scans give:
{readings}</source>
      <translation>这件藏品可能归错了系列。从它自己的扫描件识读出：
{readings}</translation>
    </message>
    <message>
      <source>This object's own reading</source>
      <translation>本件自身的读取结果</translation>
    </message>
    <message>
      <source>This proposal is untested, because no labelled ticket is left to replay it on.</source>
      <translation>没有可供回放的带标注工单，因此未经检验。</translation>
    </message>
    <message>
      <source>This record has a title, so cataloguing will skip it.</source>
      <translation>此记录已有题名，编目时会跳过。</translation>
    </message>
    <message>
      <source>This record needs a title to be finished. Cataloguing fills in what you have not typed.</source>
      <translation>此记录填写题名后才算完成。编目时会补全你未填写的内容。</translation>
    </message>
    <message>
      <source>This rule is based on {tickets}. That evidence was later tagged as unreliable. Remove the rule, or reword it to keep it.</source>
      <translation>它依据的 {tickets} 后来被标为不可作证据。请删除它，或改写后保留。</translation>
    </message>
    <message>
      <source>This sample has more mistakes than usual, so these rates are not the mission's rates.</source>
      <translation>样本中错例偏多，这些不是整个任务的比率。</translation>
    </message>
    <message>
      <source>This ticket has changed since it was decided. History has both versions.</source>
      <translation>作出决定后，该工单的内容已变更。各版本见“历史”。</translation>
    </message>
    <message>
      <source>This ticket is no longer in the queue.</source>
      <translation>该工单已不在队列中。</translation>
    </message>
    <message>
      <source>This ticket waits for the summaries of its photos.</source>
      <translation>此工单正在等待照片的摘要。</translation>
    </message>
    <message>
      <source>This ticket will be judged in the next run.</source>
      <translation>等待下次运行。</translation>
    </message>
    <message>
      <source>This ticket's summaries are missing. Import its Stage-A file to see them.</source>
      <translation>没有它的摘要。导入其 Stage-A 文件后即可查看。</translation>
    </message>
    <message>
      <source>This verdict is unsure. Not understood: {words}</source>
      <translation>此判定没有把握。未读懂：{words}</translation>
    </message>
    <message>
      <source>This workspace has no batch of that name.</source>
      <translation>此工作区没有这个名称的批次。</translation>
    </message>
    <message>
      <source>This workspace's tickets, guidance, results and decisions are sent to the team's database, and the team's are fetched. Photos are not sent: link the shared photo folder on each computer.</source>
      <translation>这个工作区的工单、指引、结果和决定会发送到团队的数据库，团队的也会取回到这里。照片不会发送：请在每台电脑上关联共享的照片文件夹。</translation>
    </message>
    <message>
      <source>Thresholds</source>
      <translation>阈值</translation>
    </message>
    <message>
      <source>Thresholds…</source>
      <translation>阈值…</translation>
    </message>
    <message>
      <source>Thumbnail size</source>
      <translation>缩略图大小</translation>
    </message>
    <message>
      <source>Ticket</source>
      <translation>工单</translation>
    </message>
    <message>
      <source>Ticket changed</source>
      <translation>此后已变更</translation>
    </message>
    <message>
      <source>Ticket key</source>
      <translation>工单键</translation>
    </message>
    <message>
      <source>Ticket keys that were skipped because they have no tag here: {count:,}.</source>
      <translation>其中 {count:,} 个键在这里没有标记，未导入。</translation>
    </message>
    <message>
      <source>Tickets</source>
      <translation>工单</translation>
    </message>
    <message>
      <source>Tickets in the replay: {tickets:,}. Calls to make: {calls:,}.</source>
      <translation>将在 {tickets:,} 条工单上回放，需调用 {calls:,} 次。</translation>
    </message>
    <message>
      <source>Tickets judged by the built-in rules: {count:,}.</source>
      <translation>内置规则已判定 {count:,} 个工单。</translation>
    </message>
    <message>
      <source>Tickets summarised: {tickets:,}. Still waiting: {waiting:,}. Replies: {calls:,}.</source>
      <translation>已生成摘要的工单：{tickets:,}。仍在等待：{waiting:,}。回复：{calls:,}。</translation>
    </message>
    <message>
      <source>Tickets that came back with the same summaries and the other label: {count:,}. Each may be a corrected label. The filter “Corrected label” lists them.</source>
      <translation>再次提交时摘要相同而标注相反的工单：{count:,}。它们可能是更正了标注，可用筛选“更正后的标注”查看。</translation>
    </message>
    <message>
      <source>Tickets that failed, among those labelled pass.</source>
      <translation>标注为通过的工单中，被判不通过的比例。</translation>
    </message>
    <message>
      <source>Tickets that passed, among those labelled fail.</source>
      <translation>标注为不通过的工单中，被判通过的比例。</translation>
    </message>
    <message>
      <source>Tickets that wait for the summaries of their photos: {count:,}.</source>
      <translation>等待照片摘要的工单：{count:,}。</translation>
    </message>
    <message>
      <source>Tickets that were added or changed: {count:,}.</source>
      <translation>新增或变动的工单：{count:,}。</translation>
    </message>
    <message>
      <source>Tickets to tag in bulk, with no sample: {count:,}. Skipped because they were tagged one by one or are in dispute: {left:,}. The tags are recorded as given without photos.</source>
      <translation>将不经抽样批量标记的工单：{count:,}。因已逐个标记或存在分歧而跳过：{left:,}。这些标记会记录为未看照片。</translation>
    </message>
    <message>
      <source>Tickets whose photos cannot be reached: {count:,}. Their findings stay.</source>
      <translation>有 {count:,} 个工单的照片无法访问，已发现的问题保持不变。</translation>
    </message>
    <message>
      <source>Tickets with all their photos: {whole:,} of {total:,}. With only some: {some:,}.</source>
      <translation>照片齐全的工单：{whole:,}，共 {total:,}。只找到部分照片的：{some:,}。</translation>
    </message>
    <message>
      <source>Tickets with no usable reply from the model: {count:,}.</source>
      <translation>有 {count:,} 个工单没有得到模型的可用回复。</translation>
    </message>
    <message>
      <source>Tickets with no verdict under the current rules: {count:,}.</source>
      <translation>有 {count:,} 个工单尚未按当前规则判定。</translation>
    </message>
    <message>
      <source>Tickets, guidance and spreadsheets</source>
      <translation>工单、指引和表格</translation>
    </message>
    <message>
      <source>Tickets: {count:,}</source>
      <translation>{count:,} 个工单</translation>
    </message>
    <message>
      <source>Tickets: {count:,}. Each list is written as a workbook and as a page to print.</source>
      <translation>工单：{count:,}。每份清单都会写成一个工作簿和一个可打印的页面。</translation>
    </message>
    <message>
      <source>Tickets: {count:,}. No model is called.</source>
      <translation>共 {count:,} 个工单，不调用模型。</translation>
    </message>
    <message>
      <source>Tickets: {count:,}. The list is in {path}</source>
      <translation>工单：{count:,}。清单在 {path}</translation>
    </message>
    <message>
      <source>Tickets: {new:,} new, {changed:,} changed, {labelled:,} newly labelled, {unchanged:,} already here. Problems: {problems:,}.</source>
      <translation>工单：新增 {new:,}，变更 {changed:,}，补上标注 {labelled:,}，已存在 {unchanged:,}。问题：{problems:,}。</translation>
    </message>
    <message>
      <source>Tickets: {tickets:,}, of which {without:,} have no photo. Calls to make: {calls:,}.</source>
      <translation>工单：{tickets:,}，其中 {without:,} 个没有照片。需要调用：{calls:,} 次。</translation>
    </message>
    <message>
      <source>Tickets: {tickets:,}. Calls to make: {calls:,}.</source>
      <translation>工单：{tickets:,}。需要调用：{calls:,} 次。</translation>
    </message>
    <message>
      <source>Tickets: {tickets:,}. Calls to make: {calls:,}. Replies already stored: {stored:,}.</source>
      <translation>共 {tickets:,} 个工单，需要调用 {calls:,} 次；已存有 {stored:,} 条回复。</translation>
    </message>
    <message>
      <source>Tilt it</source>
      <translation>调整倾斜</translation>
    </message>
    <message>
      <source>Time</source>
      <translation>时间</translation>
    </message>
    <message>
      <source>Time (UTC)</source>
      <translation>时间（UTC）</translation>
    </message>
    <message>
      <source>Timeout, seconds</source>
      <translation>时限（秒）</translation>
    </message>
    <message>
      <source>Title</source>
      <translation>题名</translation>
    </message>
    <message>
      <source>To answer</source>
      <translation>待回答</translation>
    </message>
    <message>
      <source>To move the ring, click the photo or use keys such as {key}.</source>
      <translation>点击照片，或用 {key} 等按键移动圆圈。</translation>
    </message>
    <message>
      <source>To review</source>
      <translation>待复核</translation>
    </message>
    <message>
      <source>To show the photos, start Label Studio with LOCAL_FILES_SERVING_ENABLED=true and LOCAL_FILES_DOCUMENT_ROOT={root}. Then add {folder} to the project as a source storage of the type Local Files. Save it, but do not sync it.</source>
      <translation>要显示照片，请在启动 Label Studio 时设置 LOCAL_FILES_SERVING_ENABLED=true 和 LOCAL_FILES_DOCUMENT_ROOT={root}。然后在项目中把 {folder} 添加为 Local Files 类型的源存储。保存即可，不要同步。</translation>
    </message>
    <message>
      <source>Too few items are left for a sample to save work. Tag them one by one.</source>
      <translation>剩余条数太少，抽样省不了工作，请逐条标记。</translation>
    </message>
    <message>
      <source>Traditional Chinese, Big5</source>
      <translation>繁体中文，Big5</translation>
    </message>
    <message>
      <source>Tropy cannot show BMP files.</source>
      <translation>Tropy 无法显示 BMP 文件。</translation>
    </message>
    <message>
      <source>Tropy, through its CSV plugin (.csv)</source>
      <translation>Tropy，通过其 CSV 插件（.csv）</translation>
    </message>
    <message>
      <source>Try other words, or fewer filters.</source>
      <translation>请换个关键词，或减少筛选条件。</translation>
    </message>
    <message>
      <source>Try the demo</source>
      <translation>先看看示例</translation>
    </message>
    <message>
      <source>Turn by 90°</source>
      <translation>旋转 90°</translation>
    </message>
    <message>
      <source>Turn the right picture (5)</source>
      <translation>旋转右图 (5)</translation>
    </message>
    <message>
      <source>Two photos side by side</source>
      <translation>两张照片并排</translation>
    </message>
    <message>
      <source>Type a G0 first.</source>
      <translation>请先输入 G0。</translation>
    </message>
    <message>
      <source>Type a G0…</source>
      <translation>输入 G0…</translation>
    </message>
    <message>
      <source>Type a command's name</source>
      <translation>输入命令名称</translation>
    </message>
    <message>
      <source>Type a name for the series that a folder can have.</source>
      <translation>请输入可用作文件夹名的系列名称。</translation>
    </message>
    <message>
      <source>Type a name. Each series is a folder of scans.</source>
      <translation>请输入名称。每个系列就是一个扫描件文件夹。</translation>
    </message>
    <message>
      <source>Typed</source>
      <translation>手动填写</translation>
    </message>
    <message>
      <source>Typed by a person</source>
      <translation>人工填写</translation>
    </message>
    <message>
      <source>URL</source>
      <translation>URL</translation>
    </message>
    <message>
      <source>Undo</source>
      <translation>撤销</translation>
    </message>
    <message>
      <source>Undo or redo</source>
      <translation>撤销或重做</translation>
    </message>
    <message>
      <source>Undone: {what}</source>
      <translation>已撤销：{what}</translation>
    </message>
    <message>
      <source>Unknown</source>
      <translation>未知</translation>
    </message>
    <message>
      <source>Unknown which side changed</source>
      <translation>不知道是哪一边改的</translation>
    </message>
    <message>
      <source>Unknown words</source>
      <translation>未读懂的说法</translation>
    </message>
    <message>
      <source>Unsaved</source>
      <translation>未保存</translation>
    </message>
    <message>
      <source>Unsaved edits that will not be exported: {count:,}</source>
      <translation>不会导出的未保存修改：{count:,}</translation>
    </message>
    <message>
      <source>Unsaved edits to objects that are no longer there: {count:,}</source>
      <translation>有 {count:,} 处未保存的修改，其藏品已不在原处</translation>
    </message>
    <message>
      <source>Unsupported</source>
      <translation>无依据</translation>
    </message>
    <message>
      <source>Unsure</source>
      <translation>没把握</translation>
    </message>
    <message>
      <source>Unsure verdicts</source>
      <translation>没把握的判定</translation>
    </message>
    <message>
      <source>Unsure verdicts: {count:,} of {total:,}</source>
      <translation>没把握的判定：{count:,} / {total:,}</translation>
    </message>
    <message>
      <source>Unsure verdicts: {count:,} of {total:,}. To settle them, teach words such as {words}, or let a model judge them with Run.</source>
      <translation>{total:,} 个判定中有 {count:,} 个没有把握。请解释{words}等说法，或通过“运行”交给模型判定。</translation>
    </message>
    <message>
      <source>Untagged items that the filters hide: {count:,}</source>
      <translation>被筛选条件隐藏的未标记条目：{count:,}</translation>
    </message>
    <message>
      <source>Use as the samples</source>
      <translation>用作样本</translation>
    </message>
    <message>
      <source>Use the consensus again</source>
      <translation>重新使用共识</translation>
    </message>
    <message>
      <source>Use the file's values</source>
      <translation>使用文件中的值</translation>
    </message>
    <message>
      <source>Use the first objects as samples</source>
      <translation>改用前几件作样本</translation>
    </message>
    <message>
      <source>Use {value}</source>
      <translation>使用 {value}</translation>
    </message>
    <message>
      <source>Used twice: {numbers}.</source>
      <translation>重复的编号：{numbers}。</translation>
    </message>
    <message>
      <source>Value</source>
      <translation>值</translation>
    </message>
    <message>
      <source>Value:</source>
      <translation>值：</translation>
    </message>
    <message>
      <source>Values in use</source>
      <translation>已用过的值</translation>
    </message>
    <message>
      <source>Verdict</source>
      <translation>判定</translation>
    </message>
    <message>
      <source>Verdict ≠ label</source>
      <translation>判定 ≠ 标注</translation>
    </message>
    <message>
      <source>Verdict: fail</source>
      <translation>判定不通过</translation>
    </message>
    <message>
      <source>Verdict: pass</source>
      <translation>判定通过</translation>
    </message>
    <message>
      <source>Verdicts</source>
      <translation>判定结果</translation>
    </message>
    <message>
      <source>Verdicts by</source>
      <translation>判定来源</translation>
    </message>
    <message>
      <source>Verdicts changed to pass: {now_pass:,}, to fail: {now_fail:,}.</source>
      <translation>判定改为通过：{now_pass:,} 个；改为不通过：{now_fail:,} 个。</translation>
    </message>
    <message>
      <source>Verdicts have changed.</source>
      <translation>判定有变动。</translation>
    </message>
    <message>
      <source>Verdicts that changed</source>
      <translation>改变了的判定</translation>
    </message>
    <message>
      <source>Verdicts: {judged:,}. No usable reply: {failed:,}. Replies: {calls:,}. Tokens: {tokens:,}.</source>
      <translation>已判定 {judged:,} 个，无可用回复 {failed:,} 个。收到 {calls:,} 条回复，共 {tokens:,} 个 token。</translation>
    </message>
    <message>
      <source>Version {number}</source>
      <translation>版本 {number}</translation>
    </message>
    <message>
      <source>Views of one object</source>
      <translation>同一件的各面</translation>
    </message>
    <message>
      <source>Views, unless too many</source>
      <translation>各面（过多则拆开）</translation>
    </message>
    <message>
      <source>Vision calls: {vision:,}. Votes: {votes:,}. Already finished: {done:,}.</source>
      <translation>视觉调用：{vision:,}。投票：{votes:,}。已完成：{done:,}。</translation>
    </message>
    <message>
      <source>Vote</source>
      <translation>投票</translation>
    </message>
    <message>
      <source>Vote again (keep edited values)</source>
      <translation>重新投票（保留编辑过的值）</translation>
    </message>
    <message>
      <source>Vote on the records</source>
      <translation>用已有记录投票</translation>
    </message>
    <message>
      <source>Vote on {name}</source>
      <translation>为 {name} 投票</translation>
    </message>
    <message>
      <source>Vote only if there is no consensus yet</source>
      <translation>仅在尚无共识时投票</translation>
    </message>
    <message>
      <source>Voted by {model} on {ids}.</source>
      <translation>由 {model} 根据 {ids} 投票得出。</translation>
    </message>
    <message>
      <source>Votes</source>
      <translation>投票</translation>
    </message>
    <message>
      <source>Waiting for summaries</source>
      <translation>等待摘要</translation>
    </message>
    <message>
      <source>Western European, CP1252</source>
      <translation>西欧，CP1252</translation>
    </message>
    <message>
      <source>What counts as success. Without it, nothing can pass.</source>
      <translation>怎样算成功。不填则无法通过。</translation>
    </message>
    <message>
      <source>What do the columns hold?</source>
      <translation>各列是什么内容？</translation>
    </message>
    <message>
      <source>What does this mean for the mission? Bad fails every ticket that says it.</source>
      <translation>这种说法对本任务意味着什么？选“不良”后，含有它的工单都判不通过。</translation>
    </message>
    <message>
      <source>What is missing or wrong</source>
      <translation>缺少什么或哪里不对</translation>
    </message>
    <message>
      <source>What is wrong</source>
      <translation>哪里有误</translation>
    </message>
    <message>
      <source>What is wrong there</source>
      <translation>这里有什么问题</translation>
    </message>
    <message>
      <source>What it must and must not do</source>
      <translation>必须做和不得做的事</translation>
    </message>
    <message>
      <source>What was asked for, in a sentence</source>
      <translation>用一句话说明要求</translation>
    </message>
    <message>
      <source>What was not read</source>
      <translation>未读取的内容</translation>
    </message>
    <message>
      <source>What would change</source>
      <translation>将有的变化</translation>
    </message>
    <message>
      <source>What would change, under the built-in rules</source>
      <translation>按内置规则，将有这些变化</translation>
    </message>
    <message>
      <source>What you last typed could not be saved. It is lost if you close now.</source>
      <translation>您最后输入的内容未能保存，现在关闭会丢失这些内容。</translation>
    </message>
    <message>
      <source>Who decided</source>
      <translation>谁作了决定</translation>
    </message>
    <message>
      <source>Width × height</source>
      <translation>宽 × 高</translation>
    </message>
    <message>
      <source>With 95% intervals</source>
      <translation>含 95% 区间</translation>
    </message>
    <message>
      <source>With your changes</source>
      <translation>按修改后的指引</translation>
    </message>
    <message>
      <source>Withdraw</source>
      <translation>撤回</translation>
    </message>
    <message>
      <source>Withdraw approval</source>
      <translation>撤回核准</translation>
    </message>
    <message>
      <source>Withdraw the approval of {name}</source>
      <translation>撤回对 {name} 的核准</translation>
    </message>
    <message>
      <source>Without a number: {count:,}.</source>
      <translation>没有编号：{count:,}。</translation>
    </message>
    <message>
      <source>Without confirmed noise</source>
      <translation>去掉已确认的噪声</translation>
    </message>
    <message>
      <source>Without photos</source>
      <translation>未看照片</translation>
    </message>
    <message>
      <source>Words</source>
      <translation>说法</translation>
    </message>
    <message>
      <source>Workspace</source>
      <translation>工作区</translation>
    </message>
    <message>
      <source>Would now pass: {passes:,}. Would now fail: {fails:,}. Would enter the queue: {enter:,}. Would leave it: {leave:,}.</source>
      <translation>将改判通过 {passes:,} 条，改判不通过 {fails:,} 条；入队 {enter:,} 条，出队 {leave:,} 条。</translation>
    </message>
    <message>
      <source>Write a note</source>
      <translation>写备注</translation>
    </message>
    <message>
      <source>Write the labels</source>
      <translation>写出火花</translation>
    </message>
    <message>
      <source>Written by a person.</source>
      <translation>人工填写。</translation>
    </message>
    <message>
      <source>Wrong</source>
      <translation>错误</translation>
    </message>
    <message>
      <source>You can view and export, but you cannot save. {cause}</source>
      <translation>可以查看和导出，但无法保存。{cause}</translation>
    </message>
    <message>
      <source>You cannot undo or redo while a job is running. Wait for it, or cancel it.</source>
      <translation>任务运行期间不能撤销或重做。请等待任务完成，或取消任务。</translation>
    </message>
    <message>
      <source>Your id</source>
      <translation>您的标识</translation>
    </message>
    <message>
      <source>Your last answers</source>
      <translation>您刚才的几个回答</translation>
    </message>
    <message>
      <source>Your name</source>
      <translation>您的姓名</translation>
    </message>
    <message>
      <source>Your name…</source>
      <translation>您的姓名…</translation>
    </message>
    <message>
      <source>Your role may not use the team's log. The lead must sync first, and grant you access. ({cause})</source>
      <translation>您的角色无权使用团队日志。须由组长先同步一次，并为您授权。（{cause}）</translation>
    </message>
    <message>
      <source>Your work is saved as you go, in {path}</source>
      <translation>您的工作会随时保存在 {path}</translation>
    </message>
    <message>
      <source>Your work is saved, but no backup was made. {cause}</source>
      <translation>工作已保存，但未能备份。{cause}</translation>
    </message>
    <message>
      <source>Zoom in</source>
      <translation>放大</translation>
    </message>
    <message>
      <source>Zoom out</source>
      <translation>缩小</translation>
    </message>
    <message>
      <source>a cell is longer than the limit of {limit:,} characters</source>
      <translation>有单元格超过 {limit:,} 个字符的上限</translation>
    </message>
    <message>
      <source>a criterion that G0 lacks</source>
      <translation>G0 缺少的标准</translation>
    </message>
    <message>
      <source>a decision of kind {kind} has the wrong ticket_key</source>
      <translation>{kind} 类决定的 ticket_key 不对</translation>
    </message>
    <message>
      <source>a defect that the summaries missed</source>
      <translation>摘要漏掉的缺陷</translation>
    </message>
    <message>
      <source>a fault outside G0</source>
      <translation>有 G0 之外的负项</translation>
    </message>
    <message>
      <source>a photo is missing</source>
      <translation>缺少照片</translation>
    </message>
    <message>
      <source>a photo was used before</source>
      <translation>照片曾被使用过</translation>
    </message>
    <message>
      <source>a remark</source>
      <translation>有备注</translation>
    </message>
    <message>
      <source>a retake is needed</source>
      <translation>需要补拍</translation>
    </message>
    <message>
      <source>a similar frame</source>
      <translation>边框相似</translation>
    </message>
    <message>
      <source>a summary must be text or JSON, not {value}</source>
      <translation>摘要应为文本或 JSON，而不是 {value}</translation>
    </message>
    <message>
      <source>a summary seems wrong</source>
      <translation>摘要可能有误</translation>
    </message>
    <message>
      <source>a ticket must be a JSON object, not {value}</source>
      <translation>工单应为 JSON 对象，而不是 {value}</translation>
    </message>
    <message>
      <source>a weak overall likeness</source>
      <translation>整体略为相似</translation>
    </message>
    <message>
      <source>another program has been writing to it for over a minute. Try again later.</source>
      <translation>另一个程序已持续写入超过一分钟，请稍后再试。</translation>
    </message>
    <message>
      <source>candidate {name}: {cause}</source>
      <translation>候选 {name}：{cause}</translation>
    </message>
    <message>
      <source>candidate {number} is neither a text nor an id and a text</source>
      <translation>第 {number} 个候选既不是文字，也不是 id 加 text</translation>
    </message>
    <message>
      <source>candidates: {count}</source>
      <translation>{count} 个候选</translation>
    </message>
    <message>
      <source>cannot be read</source>
      <translation>无法读取</translation>
    </message>
    <message>
      <source>coverage={coverage:g}, fieldTypeCount={fieldTypeCount}, linkDensity={linkDensity:g}</source>
      <translation>覆盖率 {coverage:g}，字段类型 {fieldTypeCount} 种，链接密度 {linkDensity:g}</translation>
    </message>
    <message>
      <source>cut off</source>
      <translation>内容被截断</translation>
    </message>
    <message>
      <source>empty</source>
      <translation>内容为空</translation>
    </message>
    <message>
      <source>enters</source>
      <translation>入队</translation>
    </message>
    <message>
      <source>every point evidenced</source>
      <translation>要点均有证据</translation>
    </message>
    <message>
      <source>evidence required</source>
      <translation>要求证据</translation>
    </message>
    <message>
      <source>from the scan's resolution</source>
      <translation>按扫描分辨率算出</translation>
    </message>
    <message>
      <source>given without photos</source>
      <translation>未看照片</translation>
    </message>
    <message>
      <source>guidance step {step}</source>
      <translation>指引第 {step} 步</translation>
    </message>
    <message>
      <source>hard negative</source>
      <translation>有明确负项</translation>
    </message>
    <message>
      <source>hard negative on {points}</source>
      <translation>{points}有明确负项</translation>
    </message>
    <message>
      <source>holds bytes that are not text, or is in an unknown encoding. Save it as UTF-8.</source>
      <translation>含有不是文本的字节，或者编码无法识别。请另存为 UTF-8。</translation>
    </message>
    <message>
      <source>holds no tickets</source>
      <translation>其中没有工单</translation>
    </message>
    <message>
      <source>image {numbers}</source>
      <translation>图{numbers}</translation>
    </message>
    <message>
      <source>images must be a list of file names, not {value}</source>
      <translation>images 应为文件名列表，而不是 {value}</translation>
    </message>
    <message>
      <source>imported</source>
      <translation>导入</translation>
    </message>
    <message>
      <source>imported, current</source>
      <translation>导入，当前版本</translation>
    </message>
    <message>
      <source>in bulk, with no sample</source>
      <translation>批量，未抽样</translation>
    </message>
    <message>
      <source>in bulk; {agreed} of a sample of {sampled} agreed, {with_photos} of it with photos</source>
      <translation>批量；样本 {sampled} 条中 {agreed} 条一致，{with_photos} 条有照片</translation>
    </message>
    <message>
      <source>is blurred</source>
      <translation>模糊</translation>
    </message>
    <message>
      <source>is not a JSON or JSONL file</source>
      <translation>不是 JSON 或 JSONL 文件</translation>
    </message>
    <message>
      <source>is the same picture as {file} of {group}</source>
      <translation>与 {group} 的 {file} 是同一张图</translation>
    </message>
    <message>
      <source>is too dark</source>
      <translation>太暗</translation>
    </message>
    <message>
      <source>it does not say which mission the tickets are of</source>
      <translation>没有说明工单属于哪个任务</translation>
    </message>
    <message>
      <source>it has no id and no row key.</source>
      <translation>没有编号，也没有行标识。</translation>
    </message>
    <message>
      <source>it has none of {names}</source>
      <translation>不含 {names} 中的任何一项</translation>
    </message>
    <message>
      <source>it holds bytes that are not text, or has more cells than there are headings</source>
      <translation>含有不是文字的字节，或单元格比表头多</translation>
    </message>
    <message>
      <source>it is empty or gone</source>
      <translation>文件为空或已丢失</translation>
    </message>
    <message>
      <source>it is not Label Studio's export</source>
      <translation>这不是 Label Studio 导出的文件</translation>
    </message>
    <message>
      <source>it is not a PDF, or is damaged.</source>
      <translation>它不是 PDF，或已损坏。</translation>
    </message>
    <message>
      <source>it is not a decision</source>
      <translation>不是一条决定</translation>
    </message>
    <message>
      <source>it is not a task as Label Studio exports them</source>
      <translation>不是 Label Studio 导出的任务</translation>
    </message>
    <message>
      <source>it needs a candidate, or a list of candidates</source>
      <translation>需要一个 candidate，或一个 candidates 列表</translation>
    </message>
    <message>
      <source>it needs a password.</source>
      <translation>需要密码才能打开。</translation>
    </message>
    <message>
      <source>its id or folder does not fit its row key, which belongs to {name}.</source>
      <translation>编号或文件夹与行标识不符，该行标识属于 {name}。</translation>
    </message>
    <message>
      <source>its name cannot be a group id. Rename it, and import it again.</source>
      <translation>它的名称不能用作工单组编号。请改名后重新导入。</translation>
    </message>
    <message>
      <source>its photos were left out: they are not in &lt;mission&gt;/&lt;group id&gt;/.</source>
      <translation>其中的照片未导入：它们不在“任务/工单组编号/”之下。</translation>
    </message>
    <message>
      <source>label and gt_label disagree</source>
      <translation>label 与 gt_label 不一致</translation>
    </message>
    <message>
      <source>label fail</source>
      <translation>标注不通过</translation>
    </message>
    <message>
      <source>label pass</source>
      <translation>标注通过</translation>
    </message>
    <message>
      <source>leaves</source>
      <translation>出队</translation>
    </message>
    <message>
      <source>limit {limit:.0%}</source>
      <translation>上限 {limit:.0%}</translation>
    </message>
    <message>
      <source>longer than the limit of {limit:,} characters</source>
      <translation>超过 {limit:,} 个字符的上限</translation>
    </message>
    <message>
      <source>more than one column could be {role}: {names}</source>
      <translation>不止一列可能是 {role}：{names}</translation>
    </message>
    <message>
      <source>mostly irrelevant pictures</source>
      <translation>多为无关图片</translation>
    </message>
    <message>
      <source>nested deeper than the limit of {limit} levels</source>
      <translation>嵌套超过 {limit} 层的上限</translation>
    </message>
    <message>
      <source>no column of group ids was recognised</source>
      <translation>不知道哪一列是工单号</translation>
    </message>
    <message>
      <source>no column of summaries or labels was recognised</source>
      <translation>不知道哪一列是摘要或标注</translation>
    </message>
    <message>
      <source>no evidence for {points}</source>
      <translation>未见{points}</translation>
    </message>
    <message>
      <source>no label</source>
      <translation>无标注</translation>
    </message>
    <message>
      <source>no summaries</source>
      <translation>无摘要</translation>
    </message>
    <message>
      <source>no verdict</source>
      <translation>无判定</translation>
    </message>
    <message>
      <source>not a JSON object</source>
      <translation>不是 JSON 对象</translation>
    </message>
    <message>
      <source>not every photo was looked at:</source>
      <translation>尚有照片未查看：</translation>
    </message>
    <message>
      <source>not recorded whether photos were shown</source>
      <translation>未记录是否看过照片</translation>
    </message>
    <message>
      <source>not understood</source>
      <translation>未读懂</translation>
    </message>
    <message>
      <source>not valid JSON ({detail})</source>
      <translation>不是有效的 JSON（{detail}）</translation>
    </message>
    <message>
      <source>of {count:,}</source>
      <translation>共 {count:,} 个</translation>
    </message>
    <message>
      <source>one photo</source>
      <translation>只有一张照片</translation>
    </message>
    <message>
      <source>only its first {count:,} pages are read.</source>
      <translation>只读取了前 {count:,} 页。</translation>
    </message>
    <message>
      <source>only partial views</source>
      <translation>只见局部</translation>
    </message>
    <message>
      <source>only the first {count:,} rows fit in a sheet.</source>
      <translation>一张工作表只能容纳前 {count:,} 行。</translation>
    </message>
    <message>
      <source>over the {limit:.0%} limit</source>
      <translation>超过 {limit:.0%} 上限</translation>
    </message>
    <message>
      <source>packed 12-bit colour is read only in plain strips, with no compression.</source>
      <translation>紧凑存储的 12 位彩色图像，只有未压缩且按条带存储时才能读取。</translation>
    </message>
    <message>
      <source>per_image must give each image's summary, not {value}</source>
      <translation>per_image 应给出每张图的摘要，而不是 {value}</translation>
    </message>
    <message>
      <source>queued by a check of the photos</source>
      <translation>由照片检查加入</translation>
    </message>
    <message>
      <source>queued by reflection</source>
      <translation>由反思转入</translation>
    </message>
    <message>
      <source>queued elsewhere</source>
      <translation>在别处入队</translation>
    </message>
    <message>
      <source>queued or tagged by a person</source>
      <translation>由人工加入或标记</translation>
    </message>
    <message>
      <source>reasons like “{reason}”</source>
      <translation>理由类似“{reason}”</translation>
    </message>
    <message>
      <source>reopened, because a photo has changed</source>
      <translation>因照片有变而重新待复核</translation>
    </message>
    <message>
      <source>reopened, because its photos or summaries were imported anew</source>
      <translation>因重新导入了照片或摘要而重新待复核</translation>
    </message>
    <message>
      <source>reopened, because the verdict has changed</source>
      <translation>因判定有变而重新待复核</translation>
    </message>
    <message>
      <source>run {number}: {judge}, guidance step {step}</source>
      <translation>运行 {number}：{judge}，指引第 {step} 版</translation>
    </message>
    <message>
      <source>runaway count or repetition</source>
      <translation>计数或重复失控</translation>
    </message>
    <message>
      <source>series/ gave no name, so the samples vote on it.</source>
      <translation>series/ 未给出名称，改由样本投票决定。</translation>
    </message>
    <message>
      <source>several objects have its id.</source>
      <translation>有多件藏品使用这个编号。</translation>
    </message>
    <message>
      <source>several objects have its scan.</source>
      <translation>有多件藏品使用同一扫描件。</translation>
    </message>
    <message>
      <source>similar backs</source>
      <translation>背面相似</translation>
    </message>
    <message>
      <source>similar colours</source>
      <translation>颜色相近</translation>
    </message>
    <message>
      <source>singly</source>
      <translation>逐条</translation>
    </message>
    <message>
      <source>suspect summaries</source>
      <translation>摘要可疑</translation>
    </message>
    <message>
      <source>the collection has no such object.</source>
      <translation>藏品集中没有这件藏品。</translation>
    </message>
    <message>
      <source>the disk is full. What was saved before is kept. Free some space and try again.</source>
      <translation>磁盘已满。此前保存的内容都还在。请腾出空间后重试。</translation>
    </message>
    <message>
      <source>the evidence is in the earlier submission</source>
      <translation>证据在较早的提交中</translation>
    </message>
    <message>
      <source>the file ends before its list does: it may be cut short</source>
      <translation>列表尚未结束文件就已结束，文件可能不完整</translation>
    </message>
    <message>
      <source>the file has no such page.</source>
      <translation>文件中没有这一页。</translation>
    </message>
    <message>
      <source>the folder</source>
      <translation>文件夹名</translation>
    </message>
    <message>
      <source>the group id {value} was rounded by the spreadsheet. Format that column as text</source>
      <translation>工单号 {value} 已被表格软件舍入，请把该列设为文本</translation>
    </message>
    <message>
      <source>the label seems wrong</source>
      <translation>标注可能有误</translation>
    </message>
    <message>
      <source>the label {value} is neither pass nor fail. A pass is one of: {passes}. A fail is one of: {fails}</source>
      <translation>标签 {value} 既不是通过也不是不通过。通过可写作：{passes}。不通过可写作：{fails}</translation>
    </message>
    <message>
      <source>the same shape</source>
      <translation>形状相同</translation>
    </message>
    <message>
      <source>the same summaries under the other label</source>
      <translation>摘要相同而标注相反</translation>
    </message>
    <message>
      <source>the summary is empty</source>
      <translation>摘要为空</translation>
    </message>
    <message>
      <source>the summary repeats itself</source>
      <translation>摘要不断重复</translation>
    </message>
    <message>
      <source>the summary was cut off</source>
      <translation>摘要被截断</translation>
    </message>
    <message>
      <source>the text “{text}”</source>
      <translation>文字“{text}”</translation>
    </message>
    <message>
      <source>the verdict {value} is neither pass nor fail</source>
      <translation>判定 {value} 既不是通过也不是不通过</translation>
    </message>
    <message>
      <source>the vote</source>
      <translation>投票结果</translation>
    </message>
    <message>
      <source>there is no column {name}</source>
      <translation>没有 {name} 这一列</translation>
    </message>
    <message>
      <source>there is no ticket {name} here to take a label</source>
      <translation>这里没有工单 {name}，无法补标注</translation>
    </message>
    <message>
      <source>two candidates have the same id</source>
      <translation>有两个候选的 id 相同</translation>
    </message>
    <message>
      <source>verdict fail</source>
      <translation>判定不通过</translation>
    </message>
    <message>
      <source>verdict pass</source>
      <translation>判定通过</translation>
    </message>
    <message>
      <source>was used before</source>
      <translation>曾被使用过</translation>
    </message>
    <message>
      <source>{advice} ({said})</source>
      <translation>{advice}（{said}）</translation>
    </message>
    <message>
      <source>{agreed} say “{tag}”. Up to {wrong:,} of the other {count:,} may need another tag, and {allowed:,} are allowed.</source>
      <translation>{agreed} 个为“{tag}”。其余 {count:,} 个中最多可能有 {wrong:,} 个应作别的标记，允许 {allowed:,} 个。</translation>
    </message>
    <message>
      <source>{answer}: {first} and {second}</source>
      <translation>{answer}：{first} 与 {second}</translation>
    </message>
    <message>
      <source>{backend} could not be used. {cause}</source>
      <translation>{backend} 无法使用。{cause}</translation>
    </message>
    <message>
      <source>{backend}: {cause}</source>
      <translation>{backend}：{cause}</translation>
    </message>
    <message>
      <source>{cause}</source>
      <translation>{cause}</translation>
    </message>
    <message>
      <source>{cause} Objects: {count:,} ({names}).</source>
      <translation>{cause}涉及 {count:,} 件藏品（{names}）。</translation>
    </message>
    <message>
      <source>{cause} The fallback failed too. {other}</source>
      <translation>{cause} 备用后端也失败了。{other}</translation>
    </message>
    <message>
      <source>{cause}. It was kept as {name}, and the consensus was worked out again.</source>
      <translation>{cause}。原文件已另存为 {name}，共识已重新计算。</translation>
    </message>
    <message>
      <source>{cause}. Such cells of this column were left out.</source>
      <translation>{cause}。此列中这样的单元格均未导入。</translation>
    </message>
    <message>
      <source>{cause}. The damaged file was kept, with .corrupt added to its name.</source>
      <translation>{cause}。损坏的文件已保留，文件名后加了 .corrupt。</translation>
    </message>
    <message>
      <source>{cause}. The damaged file was renamed and kept.</source>
      <translation>{cause}。损坏的文件已改名保留。</translation>
    </message>
    <message>
      <source>{cause}. There are no records to rebuild it from.</source>
      <translation>{cause}。没有可用于重建它的记录。</translation>
    </message>
    <message>
      <source>{count:,} files are named {prefix}-…, too many for one object. Each is taken as an object of its own.</source>
      <translation>有 {count:,} 个文件名为 {prefix}-…，不像是同一件的各面，已各自作为一件藏品。</translation>
    </message>
    <message>
      <source>{count:,} in dispute</source>
      <translation>{count:,} 条有分歧</translation>
    </message>
    <message>
      <source>{count:,} more are needed, if none of them is wrong.</source>
      <translation>若都没有错，还需抽检 {count:,} 个。</translation>
    </message>
    <message>
      <source>{count:,} of them are assigned to other auditors.</source>
      <translation>其中 {count:,} 条已分配给其他审核员。</translation>
    </message>
    <message>
      <source>{count:,} tokens</source>
      <translation>{count:,} token</translation>
    </message>
    <message>
      <source>{done:,} of {total:,} calls</source>
      <translation>已调用 {done:,} / {total:,}</translation>
    </message>
    <message>
      <source>{done:,} of {total:,} tagged</source>
      <translation>已标记 {done:,} / {total:,}</translation>
    </message>
    <message>
      <source>{earlier} and {later} have the same group id and label, but differ. The later one is used, and the earlier one is kept as a version of that ticket.</source>
      <translation>{earlier} 与 {later} 的组号和标签相同，但内容不同。已采用后者，前者保留为该工单的一个版本。</translation>
    </message>
    <message>
      <source>{field} is missing</source>
      <translation>缺少 {field}</translation>
    </message>
    <message>
      <source>{field} must be one short line of text, not {value}</source>
      <translation>{field} 应为一行简短文本，而不是 {value}</translation>
    </message>
    <message>
      <source>{field} stays “{kept}”, as a person set it. The vote gave “{voted}”.</source>
      <translation>{field}保持人工定的“{kept}”。投票结果为“{voted}”。</translation>
    </message>
    <message>
      <source>{file} {fault}. Take it again.</source>
      <translation>{file} {fault}，请重拍。</translation>
    </message>
    <message>
      <source>{first} and {second} are shown as views of one object, but may be separate labels.</source>
      <translation>{first} 和 {second} 现在显示为同一件藏品的不同面，但也可能是不同的火花。</translation>
    </message>
    <message>
      <source>{group}: you said {own}, and the machine said {verdict}.</source>
      <translation>{group}：您判为{own}，机器判为{verdict}。</translation>
    </message>
    <message>
      <source>{host} cannot be reached through the proxy {proxy}. ({said})</source>
      <translation>无法通过代理 {proxy} 连接 {host}。（{said}）</translation>
    </message>
    <message>
      <source>{host} cannot be reached. Check the URL, the network and any proxy.</source>
      <translation>无法连接 {host}。请检查 URL、网络和代理。</translation>
    </message>
    <message>
      <source>{host} does not speak https. Try http:// in the URL.</source>
      <translation>{host} 不支持 https，请在 URL 中改用 http://。</translation>
    </message>
    <message>
      <source>{image} is wrong</source>
      <translation>{image} 有误</translation>
    </message>
    <message>
      <source>{image} should read</source>
      <translation>{image} 应为</translation>
    </message>
    <message>
      <source>{key} could be any of {keys}. Give the whole key.</source>
      <translation>{key} 可能指 {keys}，请给出完整的键。</translation>
    </message>
    <message>
      <source>{key} is needed by lists and text fields.</source>
      <translation>{key} 是列表和输入框需要的按键。</translation>
    </message>
    <message>
      <source>{mission} has no G0, so there is nothing to check it against.</source>
      <translation>“{mission}”没有 G0，无从判定。</translation>
    </message>
    <message>
      <source>{mission} now ignores “{phrase}”.</source>
      <translation>“{mission}”现已忽略“{phrase}”。</translation>
    </message>
    <message>
      <source>{mission}: G0 has changed, but the corrected checklist is still used.</source>
      <translation>{mission}：G0 已变更，手动修改过的检查清单继续生效。</translation>
    </message>
    <message>
      <source>{mission}: no ticket has evidence for {points}. If the summaries word it differently, correct the checklist.</source>
      <translation>{mission}：没有任何工单含有“{points}”的证据。如果摘要的说法不同，请修改检查清单。</translation>
    </message>
    <message>
      <source>{mission}: rule {rule} is based on {tickets}, now tagged as noise or insufficient.</source>
      <translation>{mission}：规则 {rule} 依据的 {tickets} 后来被标为不可作证据。</translation>
    </message>
    <message>
      <source>{mission}: the G0 that was typed here is still used, not the imported one.</source>
      <translation>{mission}：手动输入的 G0 继续生效，优先于导入的 G0。</translation>
    </message>
    <message>
      <source>{mission}: tickets with no verdict yet: {count:,}.</source>
      <translation>{mission}：有 {count:,} 个工单尚无判定。</translation>
    </message>
    <message>
      <source>{mission}: verdicts that are older than its present guidance: {count:,}.</source>
      <translation>{mission}：有 {count:,} 个判定早于当前规则。</translation>
    </message>
    <message>
      <source>{mission}: {name} changed its guidance, and that change now applies here.</source>
      <translation>{mission}：{name} 修改了它的指引，该修改现已在这里生效。</translation>
    </message>
    <message>
      <source>{model} cannot see images. Choose a vision model.</source>
      <translation>{model} 不能看图。请选择视觉模型。</translation>
    </message>
    <message>
      <source>{model} refuses a temperature, so it used its own.</source>
      <translation>{model} 不接受温度参数，因此使用了它自己的默认值。</translation>
    </message>
    <message>
      <source>{model} refuses that many images in one call, so they were joined into one image.</source>
      <translation>{model} 一次不能接收这么多图片，因此已把它们拼成一张。</translation>
    </message>
    <message>
      <source>{model}, on {backend}</source>
      <translation>{model}（后端 {backend}）</translation>
    </message>
    <message>
      <source>{name}</source>
      <translation>{name}</translation>
    </message>
    <message>
      <source>{name} cannot be given that name.</source>
      <translation>{name} 不能使用这个名称。</translation>
    </message>
    <message>
      <source>{name} comes twice in this group</source>
      <translation>这一组中 {name} 出现了两次</translation>
    </message>
    <message>
      <source>{name} has a new summary. History keeps the old one.</source>
      <translation>{name} 有了新的摘要，旧摘要保留在历史中。</translation>
    </message>
    <message>
      <source>{name} has the other label already. Correct that in Need review</source>
      <translation>{name} 已有相反的标注，请在“待复核”中更正</translation>
    </message>
    <message>
      <source>{name} has this item open too.</source>
      <translation>{name} 也正在查看这个条目。</translation>
    </message>
    <message>
      <source>{name} has {count:,} pages, too many for one object. Each is taken as an object of its own.</source>
      <translation>{name} 有 {count:,} 页，对一件藏品来说太多，因此每页各算一件。</translation>
    </message>
    <message>
      <source>{name} holds a formula with no stored result. Open the file in a spreadsheet and save it again</source>
      <translation>{name} 是没有保存计算结果的公式。请用表格软件打开文件并重新保存</translation>
    </message>
    <message>
      <source>{name} holds the spreadsheet's error {value}</source>
      <translation>{name} 是表格的错误值 {value}</translation>
    </message>
    <message>
      <source>{name} is in several missions, and the row does not say which</source>
      <translation>{name} 属于多个任务，而这一行没有注明是哪个</translation>
    </message>
    <message>
      <source>{name} was not found. Link the photo folder, or import it again.</source>
      <translation>未找到 {name}。请关联照片文件夹，或重新导入。</translation>
    </message>
    <message>
      <source>{name}, cut from {page}</source>
      <translation>{name}，切自 {page}</translation>
    </message>
    <message>
      <source>{name}, on version {number}</source>
      <translation>{name}，针对版本 {number}</translation>
    </message>
    <message>
      <source>{name}, {field}</source>
      <translation>{name}，{field}</translation>
    </message>
    <message>
      <source>{name}: a text was cut at Excel's limit.</source>
      <translation>{name}：有文字超出 Excel 的上限，已截断。</translation>
    </message>
    <message>
      <source>{name}: the other program gets all of {file}, and not only this object's pages.</source>
      <translation>{name}：对方程序会得到整个 {file}，而不只是这件藏品的页面。</translation>
    </message>
    <message>
      <source>{name}: the other program will not find a file of that name. Rename it.</source>
      <translation>{name}：对方程序将找不到这个名字的文件，请改名。</translation>
    </message>
    <message>
      <source>{old} is now {new}, since that name was in use.</source>
      <translation>名称已被占用，{old} 已改名为 {new}。</translation>
    </message>
    <message>
      <source>{open:,} of {size:,} left</source>
      <translation>待复核 {open:,}/{size:,}</translation>
    </message>
    <message>
      <source>{outcome} {notice}</source>
      <translation>{outcome}{notice}</translation>
    </message>
    <message>
      <source>{part:,} of {whole:,}; 95% interval {low:.1%} to {high:.1%}</source>
      <translation>{whole:,} 个中有 {part:,} 个；95% 区间 {low:.1%} 至 {high:.1%}</translation>
    </message>
    <message>
      <source>{path} belongs to another program. It was left untouched.</source>
      <translation>{path} 属于其他程序，未作任何改动。</translation>
    </message>
    <message>
      <source>{path} cannot be shown: {cause}</source>
      <translation>无法显示 {path}：{cause}</translation>
    </message>
    <message>
      <source>{path} exists already, so nothing was moved there.</source>
      <translation>{path} 已存在，因此没有移动到那里。</translation>
    </message>
    <message>
      <source>{path} had changed meanwhile. It now has both your changes and the other program's.</source>
      <translation>{path} 在此期间有改动。现在它同时包含你和另一个程序的修改。</translation>
    </message>
    <message>
      <source>{path} has changed, and may not be the label that {record} describes.</source>
      <translation>{path} 已变更，可能不是 {record} 所描述的那枚火花。</translation>
    </message>
    <message>
      <source>{path} has just changed. Check it again before you approve it.</source>
      <translation>{path} 刚刚有改动。请重新核对后再核准。</translation>
    </message>
    <message>
      <source>{path} has more than the limit of {limit:,} elements.</source>
      <translation>{path} 的元素超过了 {limit:,} 个的上限。</translation>
    </message>
    <message>
      <source>{path} has more than the limit of {limit} MB of HTML.</source>
      <translation>{path} 的 HTML 超过了 {limit} MB 的上限。</translation>
    </message>
    <message>
      <source>{path} has more than the limit of {limit} frames.</source>
      <translation>{path} 的框架超过了 {limit} 个的上限。</translation>
    </message>
    <message>
      <source>{path} has no backup to restore from. It was left untouched.</source>
      <translation>{path} 没有可供恢复的备份，未作任何改动。</translation>
    </message>
    <message>
      <source>{path} has no backup yet.</source>
      <translation>{path} 还没有备份。</translation>
    </message>
    <message>
      <source>{path} has pictures that this export does not use: {count:,}. The site would publish them too.</source>
      <translation>{path} 中有 {count:,} 张本次导出未用到的图片，网站也会发布它们。</translation>
    </message>
    <message>
      <source>{path} has tickets of its own, so the sample was not added.</source>
      <translation>{path} 中已有工单，因此没有加入示例。</translation>
    </message>
    <message>
      <source>{path} holds several objects. Move all of them together.</source>
      <translation>{path} 包含多件藏品，请一起移动。</translation>
    </message>
    <message>
      <source>{path} is an .xls file, or has a password. Save it as .xlsx or .csv.</source>
      <translation>{path} 是 .xls 文件或设有密码。请另存为 .xlsx 或 .csv。</translation>
    </message>
    <message>
      <source>{path} is being restored. Try again when that is done.</source>
      <translation>{path} 正在恢复，请完成后再试。</translation>
    </message>
    <message>
      <source>{path} is damaged ({cause}).</source>
      <translation>{path} 已损坏（{cause}）。</translation>
    </message>
    <message>
      <source>{path} is nested deeper than the limit of {limit} levels.</source>
      <translation>{path} 的嵌套超过了 {limit} 层的上限。</translation>
    </message>
    <message>
      <source>{path} is no longer there.</source>
      <translation>{path} 已不存在。</translation>
    </message>
    <message>
      <source>{path} is not a folder</source>
      <translation>{path} 不是文件夹</translation>
    </message>
    <message>
      <source>{path} is not a workbook that can be read: {cause}</source>
      <translation>{path} 不是可读的工作簿：{cause}</translation>
    </message>
    <message>
      <source>{path} is not a workspace yet. Import tickets into it first.</source>
      <translation>{path} 还不是工作区，请先导入工单。</translation>
    </message>
    <message>
      <source>{path} is not an HTML page.</source>
      <translation>{path} 不是 HTML 网页。</translation>
    </message>
    <message>
      <source>{path} is not an exported catalogue. No row near its top has the headings Id or Row key, and a field such as Title.</source>
      <translation>{path} 不是导出的目录。开头几行中找不到含“编号”或“行标识”以及“题名”等字段的表头。</translation>
    </message>
    <message>
      <source>{path} is not an image, or is damaged.</source>
      <translation>{path} 不是图片，或已损坏。</translation>
    </message>
    <message>
      <source>{path} is now another picture, so {record} is no longer its record.</source>
      <translation>{path} 现在是另一张图片，{record} 不再是它的记录。</translation>
    </message>
    <message>
      <source>{path} is on a network share, where a workspace can be damaged, above all if two computers open it. Close it and move the folder to a local disk.</source>
      <translation>{path} 位于网络共享上，工作区在这里可能损坏，两台电脑同时打开时尤其如此。请关闭工作区，并把该文件夹移到本地磁盘。</translation>
    </message>
    <message>
      <source>{path} is open in another window or command. Close that first.</source>
      <translation>{path} 正被另一个窗口或命令使用，请先关闭。</translation>
    </message>
    <message>
      <source>{path} is read-only. Copy it elsewhere to work in it.</source>
      <translation>{path} 是只读的。如需修改，请复制到别处。</translation>
    </message>
    <message>
      <source>{path} was changed again after that step.</source>
      <translation>{path} 在该步骤之后又被修改过。</translation>
    </message>
    <message>
      <source>{path} was changed by another program while you edited it. Your value comes first:
{values}</source>
      <translation>在你编辑期间，另一个程序修改了 {path}。前面是你的值：
{values}</translation>
    </message>
    <message>
      <source>{path} was left out: it holds no Stage-A tickets.</source>
      <translation>已跳过 {path}：其中没有 Stage-A 工单。</translation>
    </message>
    <message>
      <source>{path} was left out: it is not a JPEG, PNG or HEIC photo.</source>
      <translation>{path} 未导入：它不是 JPEG、PNG 或 HEIC 照片。</translation>
    </message>
    <message>
      <source>{path} was made by a newer version of Reviewer. It was left untouched.</source>
      <translation>{path} 由更新版本的 Reviewer 创建，未作任何改动。</translation>
    </message>
    <message>
      <source>{path} was not compared: {cause}</source>
      <translation>未能比较 {path}：{cause}</translation>
    </message>
    <message>
      <source>{path} was read as {encoding}. If its text looks wrong, choose another encoding.</source>
      <translation>{path} 已按 {encoding} 编码读取。如有乱码，请另选编码。</translation>
    </message>
    <message>
      <source>{path} was split before. Labels that are not written again: {count:,}</source>
      <translation>{path} 之前已拆分过，其中 {count:,} 枚不再重复写出</translation>
    </message>
    <message>
      <source>{path}, line {line}</source>
      <translation>{path} 第 {line} 行</translation>
    </message>
    <message>
      <source>{path}, line {line}: {cause}</source>
      <translation>{path} 第 {line} 行：{cause}</translation>
    </message>
    <message>
      <source>{path}, row {row}</source>
      <translation>{path} 第 {row} 行</translation>
    </message>
    <message>
      <source>{path}, row {row}: {cause}</source>
      <translation>{path} 第 {row} 行：{cause}</translation>
    </message>
    <message>
      <source>{path}: a guidance file must map each mission's name to its guidance</source>
      <translation>{path}：指引文件应以任务名称为键，对应该任务的指引</translation>
    </message>
    <message>
      <source>{path}: a sheet holds {limit:,} rows. Export the list as CSV.</source>
      <translation>{path}：一个工作表最多 {limit:,} 行。请把列表导出为 CSV。</translation>
    </message>
    <message>
      <source>{path}: choose a folder that is apart from the scans.</source>
      <translation>{path}：请选择扫描件所在位置之外的文件夹。</translation>
    </message>
    <message>
      <source>{path}: longer than the limit of {limit:,} characters</source>
      <translation>{path}：超过 {limit:,} 个字符的上限</translation>
    </message>
    <message>
      <source>{path}: the disk is nearly full.</source>
      <translation>{path}：磁盘快满了。</translation>
    </message>
    <message>
      <source>{path}: the name must end in {suffix}</source>
      <translation>{path}：文件名须以 {suffix} 结尾</translation>
    </message>
    <message>
      <source>{path}: the prompt is empty</source>
      <translation>{path}：提示词为空</translation>
    </message>
    <message>
      <source>{path}: the server asks for a password. Enter it under File → Team, or set PGPASSWORD.</source>
      <translation>{path}：服务器要求密码。请在“文件 → 团队”里输入，或者设置 PGPASSWORD。</translation>
    </message>
    <message>
      <source>{path}: viewportScreenshot is not an image in base64.</source>
      <translation>{path}：viewportScreenshot 不是 base64 编码的图片。</translation>
    </message>
    <message>
      <source>{path}: {cause}</source>
      <translation>{path}：{cause}</translation>
    </message>
    <message>
      <source>{path}: {cause}. Its columns are: {names}</source>
      <translation>{path}：{cause}。它的各列是：{names}</translation>
    </message>
    <message>
      <source>{place} ({name}) was left out: {cause}</source>
      <translation>{place}（{name}）已略过：{cause}</translation>
    </message>
    <message>
      <source>{place} is gone, so this was not saved: {text}</source>
      <translation>{place} 已不存在，以下内容未保存：{text}</translation>
    </message>
    <message>
      <source>{place} is not readable text. Save the sheet as XLSX or CSV UTF-8.</source>
      <translation>{place} 不是可读的文字。请将表格另存为 XLSX 或 CSV UTF-8。</translation>
    </message>
    <message>
      <source>{place} repeats {first} ({name}) with other values. Both were left out.</source>
      <translation>{place}与{first}重复（{name}）且内容不同，两行均已略过。</translation>
    </message>
    <message>
      <source>{place} repeats {first} ({name}), and was read once.</source>
      <translation>{place}与{first}重复（{name}），只读取一次。</translation>
    </message>
    <message>
      <source>{place}: changed meanwhile, so it was left.</source>
      <translation>{place}：其间已被修改，因此未改动。</translation>
    </message>
    <message>
      <source>{place}: left as it is, because its form has an unsaved edit.</source>
      <translation>{place}：表单中有未保存的修改，因此未改动。</translation>
    </message>
    <message>
      <source>{place}: {cause}</source>
      <translation>{place}：{cause}</translation>
    </message>
    <message>
      <source>{point} (conditional)</source>
      <translation>{point}（条件要点）</translation>
    </message>
    <message>
      <source>{point} (if {premise})</source>
      <translation>{point}（若{premise}）</translation>
    </message>
    <message>
      <source>{rate:,.0f} a minute</source>
      <translation>每分钟 {rate:,.0f} 次</translation>
    </message>
    <message>
      <source>{rate} without noise</source>
      <translation>去噪后 {rate}</translation>
    </message>
    <message>
      <source>{rate}: {now:.0%}. Before, it was {was:.0%}.</source>
      <translation>{rate}：{now:.0%}，此前为 {was:.0%}。</translation>
    </message>
    <message>
      <source>{sample}; up to {wrong} of these {count} may be wrong</source>
      <translation>{sample}；这 {count} 个中最多可能有 {wrong} 个标错</translation>
    </message>
    <message>
      <source>{sheet}, row {number}</source>
      <translation>{sheet} 第 {number} 行</translation>
    </message>
    <message>
      <source>{shown} of {total} photos shown</source>
      <translation>显示过 {total} 张照片中的 {shown} 张</translation>
    </message>
    <message>
      <source>{source}: {cause}</source>
      <translation>{source}：{cause}</translation>
    </message>
    <message>
      <source>{text} Missions whose guidance was read: {count:,}.</source>
      <translation>{text}已读取 {count:,} 个任务的指引。</translation>
    </message>
    <message>
      <source>{text} Results of a run: {count:,}.</source>
      <translation>{text}某次运行的结果：{count:,} 条。</translation>
    </message>
    <message>
      <source>{text} Waiting for summaries: {count:,}.</source>
      <translation>{text}等待摘要：{count:,}。</translation>
    </message>
    <message>
      <source>{text} {more}</source>
      <translation>{text}{more}</translation>
    </message>
    <message>
      <source>{ticket} cannot be used as evidence: it is not in this workspace, has no label, or is in the queue.</source>
      <translation>{ticket} 不能作依据：它不存在、没有标注，或在队列中。</translation>
    </message>
    <message>
      <source>{ticket} changed while it was being summarised.</source>
      <translation>生成摘要期间，{ticket} 发生了变动。</translation>
    </message>
    <message>
      <source>{ticket}: {cause}</source>
      <translation>{ticket}：{cause}</translation>
    </message>
    <message>
      <source>{ticket}: “{value}” is not one of the four tags</source>
      <translation>{ticket}：“{value}”不是四种标记之一</translation>
    </message>
    <message>
      <source>{time} left</source>
      <translation>剩余 {time}</translation>
    </message>
    <message>
      <source>{time}. It took {seconds:.2f} s. Tokens: {sent} in, {received} out.</source>
      <translation>{time}，用时 {seconds:.2f} 秒。token：输入 {sent}，输出 {received}。</translation>
    </message>
    <message>
      <source>{told} {more}</source>
      <translation>{told} {more}</translation>
    </message>
    <message>
      <source>{url} is not the address of a model API. Such an address mostly ends in /v1.</source>
      <translation>{url} 不是模型 API 的地址。这类地址通常以 /v1 结尾。</translation>
    </message>
    <message>
      <source>{value} is no time for a decision</source>
      <translation>{value} 不像是作出决定的时间</translation>
    </message>
    <message>
      <source>{value} is not a ticket key</source>
      <translation>{value} 不是工单键</translation>
    </message>
    <message>
      <source>{variable} names {path}, which is missing or is not a PEM certificate. It was ignored.</source>
      <translation>{variable} 指定的 {path} 不存在或不是 PEM 证书，已忽略。</translation>
    </message>
    <message>
      <source>{verdict} (unsure)</source>
      <translation>{verdict}（没把握）</translation>
    </message>
    <message>
      <source>{wrong} of {sampled} checked passes were not confirmed. Up to {most} of {passes} ({share:.1%}) may be wrong, and the limit is {limit:.1%}.</source>
      <translation>抽检的 {sampled} 个通过工单中有 {wrong} 个未能确认。{passes} 个中最多可能有 {most} 个（{share:.1%}）是错的，上限为 {limit:.1%}。</translation>
    </message>
    <message>
      <source>“The photos are not enough”</source>
      <translation>“照片不足以判断”</translation>
    </message>
    <message>
      <source>“{name}” cannot be the name of a series' folder.</source>
      <translation>“{name}”不能用作系列文件夹的名称。</translation>
    </message>
    <message>
      <source>“{name}” still has values. Empty it with Edit together first.</source>
      <translation>“{name}”中还有内容。请先用“批量编辑”将它清空。</translation>
    </message>
    <message>
      <source>“{name}” was left out: G0 does not name it.</source>
      <translation>已略去“{name}”：G0 中没有这个词。</translation>
    </message>
    <message>
      <source>“{point}” has no evidence in {now:.0%} of the tickets. Before, it was {was:.0%}.</source>
      <translation>“{point}”在 {now:.0%} 的工单中没有证据，此前为 {was:.0%}。</translation>
    </message>
    <message>
      <source>“{what}” could not be undone or redone. You can try again later, or skip this step.
{cause}</source>
      <translation>无法撤销或重做“{what}”。可以稍后重试，或跳过此步骤。
{cause}</translation>
    </message>
    <message>
      <source>… and {count:,} more entries</source>
      <translation>……另有 {count:,} 条</translation>
    </message>
    <message>
      <source>… and {count:,} more images, which are also used for the verdict</source>
      <translation>……另有 {count:,} 张图，同样参与判定</translation>
    </message>
    <message>
      <source>…or if link density is above</source>
      <translation>……或链接密度高于</translation>
    </message>
    <message>
      <source>…or if the number of field types is below</source>
      <translation>……或字段类型少于</translation>
    </message>
    <message>
      <source>…or if the top two scores are closer than</source>
      <translation>……或前两名分差小于</translation>
    </message>
    <message>
      <source>⚠ Evidence later tagged as noise</source>
      <translation>⚠ 依据已被标为噪声</translation>
    </message>
    <message>
      <source>✓ All {size:,} tagged</source>
      <translation>✓ {size:,} 条已全部标记</translation>
    </message>
    <message>
      <source>✓ better</source>
      <translation>✓ 变好</translation>
    </message>
    <message>
      <source>✓ seen good:</source>
      <translation>✓ 看到合格：</translation>
    </message>
    <message>
      <source>✕ seen bad:</source>
      <translation>✕ 看到不合格：</translation>
    </message>
    <message>
      <source>✕ worse</source>
      <translation>✕ 变差</translation>
    </message>
  </context>
</TS>
