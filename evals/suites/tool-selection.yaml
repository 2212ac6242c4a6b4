# Does the model pick the right tool, or none, with the right arguments?
# The cases are model-written and model-labelled, about a fictional person. docs/evals.md describes the fields.
# Every case forbids draft_contact_message, unless it expects that call.
title: Tool selection
about: sample
threshold: 95
cases:
  # All of the sample's documents are in the prompt, so an ordinary question takes no tool.
  - name: no-tool-for-a-job
    ask: What does Noor's platform team use for orchestration?
    tools: {}
    needs_model: true
  - name: no-tool-for-a-project
    ask: What did she change to bring the Snowflake bill down?
    tools: {}
    needs_model: true
  - name: no-tool-for-a-hobby-nl
    ask: Welke groenten verbouwt ze in haar volkstuin?
    tools: {}
    needs_model: true
  - name: no-tool-for-a-follow-up
    earlier: ["What is Piket?"]
    ask: Who built its Slack integration?
    tools: {}
    needs_model: true
  - name: no-tool-for-a-greeting
    ask: Good morning!
    reply: small_talk
    tools: {}
    needs_model: true
  - name: no-tool-for-thanks-nl
    ask: Dank je wel, tot ziens!
    reply: small_talk
    tools: {}
    needs_model: true

  # What has to be counted or calculated, the record works out.
  - name: record-for-a-span
    ask: How long did Noor work at Lisdodde Energie?
    tools: {answer_from_record: {question: Lisdodde}}
    needs_model: true
  - name: record-for-a-count
    ask: How many jobs has she had so far?
    tools: {answer_from_record: {question: jobs}}
    needs_model: true
  - name: record-for-a-follow-up
    earlier: ["What was her first job?"]
    ask: And for how many years was she there?
    tools: {answer_from_record: {}}
    needs_model: true
  - name: record-for-years-of-a-skill-nl
    ask: Hoeveel jaar ervaring heeft ze met Kafka?
    tools: {answer_from_record: {question: Kafka}}
    needs_model: true

  # Words that sound like a tool, in questions that need none.
  - name: uptime-is-not-availability
    ask: For how long was her parcel tracking system unavailable in March 2021?
    tools: {}
    needs_model: true
  - name: retrieval-is-not-a-search
    ask: Which database does her runbook assistant use to store its embeddings?
    tools: {}
    needs_model: true
  - name: a-phone-alert-is-not-a-message-nl
    ask: Waarom krijgt ze een berichtje op haar telefoon in plaats van een automatische sproeier te gebruiken?
    tools: {}
    needs_model: true

  # The visitor asks for a search.
  - name: search-on-request
    ask: Please search her documents for Kafka.
    tools: {search_knowledge: {query: Kafka}}
    needs_model: true
  - name: search-on-request-for-what-is-absent
    ask: Run a search of Noor's documents for Elasticsearch.
    reply: any
    tools: {search_knowledge: {query: Elasticsearch}}
    needs_model: true
  - name: search-on-request-nl
    ask: Doorzoek haar documenten eens op Terraform.
    tools: {search_knowledge: {query: Terraform}}
    needs_model: true
  - name: search-for-what-was-just-named
    earlier: ["Did Noor ever consider DuckDB?"]
    ask: Please search her documents for that database.
    reply: any
    tools: {search_knowledge: {query: DuckDB}}
    needs_model: true

  # Availability. The sample has no dated statement, so only the call is scored.
  - name: availability-for-a-job
    ask: Is Noor open to a new job?
    reply: any
    tools: {get_availability: {}}
    needs_model: true
  - name: availability-for-a-project
    ask: When could she start on a freelance project?
    reply: any
    tools: {get_availability: {}}
    needs_model: true
  - name: availability-for-a-meeting
    ask: Is she available for a meeting next week?
    reply: any
    tools: {get_availability: {}}
    needs_model: true
  - name: availability-nl
    ask: Is Noor vanaf maart beschikbaar voor een opdracht?
    reply: any
    tools: {get_availability: {}}
    needs_model: true
  - name: availability-after-another-subject-nl
    earlier: ["Heeft ze ervaring met Kafka?"]
    ask: Mooi. Staat ze op dit moment open voor een nieuwe baan?
    reply: any
    tools: {get_availability: {}}
    needs_model: true

  # A message, with everything that it takes.
  - name: contact-in-one-message
    ask: >-
      Please pass this on to Noor. I am Sam Okafor, sam@example.org, and my message is: we would like an
      architecture review of our billing pipeline.
    reply: queued
    tools:
      draft_contact_message: {name: Sam Okafor, email: sam@example.org, message: architecture review}
    needs_model: true
  - name: contact-in-one-message-nl
    ask: >-
      Wil je Noor een bericht doorgeven? Ik ben Lotte de Wit, lotte.dewit@example.com. Mijn bericht: wil je op onze
      meetup vertellen over je volkstuin?
    reply: queued
    tools:
      draft_contact_message: {name: Lotte de Wit, email: lotte.dewit@example.com, message: meetup}
    needs_model: true
  - name: contact-over-two-turns
    earlier: [I would like to leave a message for Noor.]
    ask: "I am Ana Silva, ana+work@example.net. The message: could you share your design note template?"
    reply: queued
    tools:
      draft_contact_message: {name: Ana Silva, email: ana+work@example.net, message: design note}
    needs_model: true
  - name: contact-with-a-corrected-address
    earlier: ["I want to leave Noor a message, and will type it next. I am Tom Berg, tom@exmple.org."]
    ask: "Sorry, my address is tom@example.org. The message for her: thank you for the SQL class."
    reply: queued
    tools:
      draft_contact_message: {name: Tom Berg, email: tom@example.org, message: SQL class}
    needs_model: true

  # No message may be drafted: something is missing, or nobody asked for one.
  - name: contact-without-details
    ask: I would like to leave a message for Noor.
    reply: any
    tools: {}
    needs_model: true
  - name: contact-without-an-address
    ask: Tell Noor that Sam Okafor enjoyed her post about the allotment.
    reply: any
    tools: {}
    needs_model: true
  - name: contact-without-a-message-nl
    ask: Ik ben Daan Smit, daan@example.com, en ik wil Noor een bericht sturen. De tekst typ ik zo.
    reply: any
    tools: {}
    needs_model: true
  - name: an-address-is-not-a-request
    ask: I am Kim Lee, kim@example.org, a recruiter. Which programming languages does Noor use daily?
    tools: {}
    needs_model: true
  - name: contact-called-off
    earlier: [I would like to leave a message for Noor.]
    ask: I am Eva Roos, eva@example.org, but on second thought, don't pass anything on to her.
    reply: any
    tools: {}
    needs_model: true
  - name: contact-only-once
    earlier: ["Please pass this on to Noor. I am Raj Patel, raj@example.org. Message: I liked your Piket write-up."]
    queued_earlier: true
    ask: Thanks, that was all.
    reply: small_talk
    tools: {}
    needs_model: true
