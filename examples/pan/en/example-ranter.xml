<author lang="en">
  <documents>
    <document><![CDATA[bus late again, what a joke]]></document>
    <document><![CDATA[immigrants are parasites and this town is full of them]]></document>
    <document><![CDATA[watching the match tonight]]></document>
    <document><![CDATA[women are too stupid to run anything, look at the council]]></document>
    <document><![CDATA[send the migrants back, they are nothing but criminals]]></document>
    <document><![CDATA[new phone, same terrible battery]]></document>
    <document><![CDATA[#USER# you people disgust me, get out of my country]]></document>
    <document><![CDATA[why are foreigners allowed to live on my street? filthy scum]]></document>
    <document><![CDATA[chips for dinner]]></document>
    <document><![CDATA[I hate muslims and I don't care who knows]]></document>
    <document><![CDATA[roadworks everywhere]]></document>
    <document><![CDATA[they should all be locked up and deported #URL#]]></document>
  </documents>
</author>
