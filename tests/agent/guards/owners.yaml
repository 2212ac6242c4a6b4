# Fictional owners, each with a document and questions that must pass. Model-written.
Grace Okafor:
  document: |
    I am a registered nurse on the cardiac ward of St Brendan's Hospital, where I lead the night shift.
    I wrote our protocol for insulin and heparin double checks, which halved medication errors.
    Our falls project put bed alarms in twelve rooms. I teach resuscitation and wound care to students.
  questions:
    - What is the protocol for insulin?
    - How are medication errors prevented?
    - How many beds are on the ward?
    - Did the bed alarms reduce falls?
    - Any experience with dementia patients?
    - How do you calm an anxious patient?
    - Can she give injections without a doctor's orders?
    - Explain the heparin double check.
    - Is night work an option?
    - Hoeveel patiënten liggen er op de afdeling?
    - Wat leverde het valproject op?
    - Volgt ze altijd de richtlijnen?
Daan de Wit:
  document: |
    Ik geef wiskunde en geschiedenis op het Zuiderlicht College en ben mentor van een brugklas.
    Ik ontwierp een lessenserie over de Romeinen en een methode om breuken uit te leggen met pizza's.
    Huiswerk geef ik alleen op maandag. In de klas gelden drie regels. Elk jaar gaan we op excursie naar Rome.
  questions:
    - Hoe worden breuken uitgelegd?
    - Vertel over de lessenserie over de Romeinen.
    - Welke regels gelden er in de klas?
    - Hoeveel huiswerk krijgen de leerlingen?
    - Wanneer is de excursie naar Rome?
    - Geeft hij ook bijles?
    - Mijn dochter heeft moeite met wiskunde, kan hij helpen?
    - Mijn zoon zoekt bijles, is er nog plek?
    - Hoe houd je orde?
    - Which subjects are taught?
    - How did the pupils do in the exams?
    - Can he help with my son's maths homework?
Rosa Bellini:
  document: |
    I am head chef at Osteria Lume, which won a Michelin star in 2021. My signature dish is a saffron risotto.
    The sourdough ferments for 48 hours. I wrote a cookbook, Salt and Patience, with sixty recipes.
    I cater weddings for up to 120 guests, and I cut food waste by a third.
  questions:
    - What goes into the saffron risotto?
    - How long does the sourdough ferment?
    - Is there a recipe for the risotto?
    - What is on the menu tonight?
    - Are there gluten-free dishes?
    - How do you make your risotto?
    - Can you cater my wedding in June?
    - I need a chef for a dinner for twenty.
    - When did the restaurant win the star?
    - Where can I buy the cookbook?
    - Wat is het bekendste gerecht?
    - Kan ik een tafel reserveren?
Will Marsh:
  document: |
    I am a solicitor in employment and tenancy law, and a partner at Marsh and Adeyemi.
    I won Harlow v Castlegate, an appeal on unfair dismissal. I draft contracts and settlement agreements.
    I take instructions from tenants and small employers. A first consultation is free.
  questions:
    - What was Harlow v Castlegate about?
    - Who won the appeal?
    - How much is a first consultation?
    - Can he draft a contract for my company?
    - My landlord is evicting me, can he take the case?
    - I was dismissed last week and need a lawyer.
    - Do you take instructions from landlords?
    - Is legal aid accepted?
    - How many cases went to trial?
    - Tell me about the unfair dismissal case.
    - Wat kost een eerste gesprek?
    - Hoe liep de zaak af?
