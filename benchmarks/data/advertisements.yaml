# Model-written and model-labelled. [words of a requirement|phrases of which evidence must hold one, with ; between]
# With nothing after the bar, the documents have no evidence. Text outside brackets may be part of a requirement,
# but a row that holds no brackets is no requirement.
- person: first
  half: tuning
  text: |
    Lead Data Engineer – Healthcare

    Who we are
    Medilane builds software for 300 clinics. We have ten years of experience in the sector and we use Python everywhere.

    Responsibilities
    • Own the roadmap of our data platform
    • Work with product managers on priorities

    Requirements
    • 5+ years of experience with [Python|Python]
    • Solid knowledge of [dbt|dbt] and data modelling
    • Experience with [workflow orchestration|Dagster;Airflow] (Airflow, Prefect or similar)
    • Hands-on experience with [Databricks|]
    • Experience with [Cassandra|]
    • Proven experience in [reducing cloud costs|Snowflake bill;bring it down;monthly bill;cost report]
    • You have been [on call|on call;incident] and handled production incidents
    • At least two years of [line management|]
    • Experience [training deep learning models|]
    • A [master's degree|MSc Hydrology]

    Nice to have
    • [Java|]
    • [Scala|Scala]
    • Familiarity with [security audits|NEN 7510]
    • [Mobile app development|]

    Benefits
    • Competitive salary and stock options
    • You will have 28 days of holiday
    • Experience our yearly ski trip

    Medilane is an equal opportunity employer. All qualified applicants will be considered without regard to race or religion.
- person: first
  half: tuning
  text: |
    Vacature: Data Engineer (32-36 uur)

    Over ons
    Waterschap De Dommelse Beek zorgt voor droge voeten en schoon water.

    Wat ga je doen?
    - Je bouwt dataproducten voor onze hydrologen.

    Wat vragen wij?
    - Je hebt minimaal 3 jaar ervaring met [SQL|SQL]
    - Je hebt kennis van [Spark|Spark]
    - Ervaring met [Power BI|]
    - Je hebt ervaring met het [begeleiden van junior collega's|Mentored four]
    - Kennis van [grondwater|groundwater] is een pre
    - Je spreekt vloeiend [Nederlands|Dutch (native)]
    - Je bent in het bezit van [rijbewijs B|]
    - Ervaring met [aanbestedingen|]
    - Ervaring met [dijkinspecties|]

    Wat bieden wij?
    - Een salaris tot € 5.900 bruto per maand
    - Een individueel keuzebudget van 21%

    Solliciteren kan tot 1 maart. Acquisitie wordt niet op prijs gesteld.
- person: first
  half: tuning
  text: |
    Senior Data Engineer (m/w/d)

    Deine Aufgaben
    - Du entwickelst unsere Datenplattform weiter

    Dein Profil
    - Mehrjährige Erfahrung mit [Kafka|Kafka] und Flink
    - Sehr gute Kenntnisse in [Terraform|Terraform]
    - Erfahrung mit [Pulsar|]
    - Erfahrung in der [Verarbeitung von Zählerdaten|smart meter]
    - Abgeschlossenes [Studium der Informatik|]
    - Verhandlungssicheres [Französisch|]
    - Erfahrung im [Vertrieb|]
    - Kenntnisse im [Datenschutz|GDPR]

    Wir bieten
    - 30 Tage Urlaub und ein Jobticket
    - Flexible Arbeitszeiten
- person: first
  half: tuning
  text: >
    Orbit Retail is growing fast, and we need an analytics engineer. Our team has deep experience in e-commerce.
    You have built [reports for business users|SQL Server reports;cost report] and you know [PostgreSQL|PostgreSQL] well.
    You are comfortable [reviewing code|review pull requests] and you have [written design documents|design note].
    Experience with [A/B testing|] is required, and you should know [Tableau|]. Ideally you have worked on
    [recommendation systems|]. You have a background in [fraud detection|]. You enjoy [teaching others|teach SQL;Mentored].
    We offer a salary of up to 80k, and you get a laptop of your choice. Apply by Friday.
- person: second
  half: tuning
  text: |
    ## Principal Bridge Engineer

    **About the role**
    You will join our Leeds office of forty people.

    **About you**
    * [Chartered|Chartered Engineer] status with ICE or IStructE
    * A [degree in civil engineering|MEng Civil]
    * At least ten years of experience in [bridge design|bridges]
    * Experience of [timber structures|timber;larch]
    * Proficient in [Revit|Revit] and Rhino
    * Proficient in [AutoCAD|]
    * Experience of [inspecting masonry structures|masonry railway]
    * A track record of [supervising graduates|Supervised three]
    * Experience with [drone surveys|]
    * Knowledge of [tunnel design|]
    * Experience of [offshore wind foundations|]
    * Understanding of [embodied carbon|carbon]
    * [Seismic analysis|]

    **Why join us?**
    * Private medical insurance
    * Hybrid working
- person: second
  half: tuning
  text: |
    Ingénieur structures H/F

    Vos missions
    - Concevoir des ouvrages d'art

    Profil recherché
    - Vous maîtrisez [RFEM|RFEM] ou un logiciel équivalent
    - Vous avez une expérience de la [conception de passerelles|footbridge;pedestrian]
    - Vous parlez couramment [allemand|German (fluent)]
    - Une expérience en [géotechnique|] est un plus
    - Vous connaissez [Tekla|]
    - Vous avez déjà travaillé sur des [centrales nucléaires|]

    Avantages
    - Tickets restaurant, mutuelle
    - Télétravail deux jours par semaine
- person: first
  half: held out
  text: |
    Staff Engineer, Streaming Platform

    THE OPPORTUNITY
    Tidewater Labs is a Series B company with customers in 14 countries. You will shape our platform.

    MINIMUM QUALIFICATIONS
    - Bachelor's [degree or equivalent|BSc;MSc] practical experience
    - 8 years of [professional experience|jobs]
    - Deep expertise in [stream processing|Kafka;Flink;stream]
    - Fluency in [Go|Go, Scala] or Rust
    - Experience with [Amazon S3|Amazon S3]
    - Experience acting as [technical lead|Technical lead]
    - You have written [postmortems|postmortem]
    - Experience with [JavaScript|]
    - Experience operating [Elasticsearch|] clusters

    PREFERRED QUALIFICATIONS
    - [PhD|] in a quantitative field
    - Experience [fine-tuning language models|]
    - Production use of [DuckDB|]
    - Contributions to [open source projects|]
    - Experience in the [energy sector|Energie;meter]
    - Experience with [payment processing|]
    - [Migrating legacy systems|rewrote the load;Rebuilt smart meter;old and new systems]

    COMPENSATION
    The base range for this role is $210,000 to $250,000. You will be eligible for equity.
- person: first
  half: held out
  text: |
    Buscamos un/a ingeniero/a de datos para nuestra oficina de Valencia.

    Requisitos:
    - Al menos 4 años de experiencia con [Airflow|Airflow]
    - Dominio de [Snowflake|Snowflake]
    - Nivel alto de [inglés|English (fluent)]
    - Experiencia en [logística|parcel]
    - Experiencia con [MongoDB|]
    - Conocimientos de [contabilidad|]
    - Experiencia desarrollando [chatbots|chatbot]

    Se valorará:
    - Conocimientos de [visión por computador|]

    Ofrecemos:
    - Contrato indefinido
    - Horario flexible y seguro médico
- person: first
  half: held out
  text: >
    Voor een gemeente zoeken wij een BI-specialist. Wij zijn een informele club met veel kennis van de publieke sector.
    Jij hebt ervaring met [SQL Server|SQL Server] en je kunt overweg met [PowerShell|PowerShell]. Je hebt eerder voor
    [woningcorporaties|housing associations] gewerkt. Kennis van [Qlik|] is vereist. Je hebt ervaring met
    [jeugdzorgbeleid|] en je hebt [lesgegeven|teach SQL]. Ook heb je ervaring met [crisiscommunicatie|].
    Wij bieden een jaarcontract en een goede pensioenregeling. Reageer voor 3 mei.
- person: second
  half: held out
  text: |
    Projektleiter Tragwerksplanung (m/w/d)

    Das bringen Sie mit
    ✓ Mindestens fünf Jahre [Berufserfahrung|Stellen]
    ✓ Sicherer Umgang mit [Sofistik|Sofistik]
    ✓ Erfahrung im [Holzbau|timber;larch]
    ✓ Erfahrung mit [denkmalgeschützten Gebäuden|listed buildings]
    ✓ Kenntnisse in [Allplan|]
    ✓ Erfahrung im [Brandschutz|]
    ✓ Erfahrung mit [Parkhäusern|]
    ✓ Gute [Englischkenntnisse|English and German]

    Darauf können Sie sich freuen
    ✓ Firmenwagen
    ✓ Betriebliche Altersvorsorge
- person: second
  half: held out
  text: |
    Heritage Structures Lead

    We are a small conservation practice in York.

    What we're looking for:
    1. Experience [repairing historic roofs|timber roofs;roof]
    2. You have [run an office or a team|Run an office]
    3. [Parametric design|Grasshopper] skills, e.g. Grasshopper or Dynamo
    4. Knowledge of [temporary works|temporary works]
    5. A valid [rope access|] certificate
    6. Experience as an [expert witness|]
    7. Fluent [Italian|]
    8. Experience with [laser scanning|]

    What's in it for you:
    1. A four-day week
    2. Paid professional memberships
